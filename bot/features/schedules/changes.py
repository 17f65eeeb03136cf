"""Adding, changing and deleting a schedule, and telling those who were coming to its game."""

from dataclasses import replace
from datetime import date

from bot.clocks import local_time, moment_of
from bot.commands.pages import stale
from bot.commands.scope import Change, Scope
from bot.features.schedules.describing import running, title_of
from bot.features.schedules.invitations import close_invitation
from bot.features.schedules.reminders import tell_of_a_change, withdraw_reminders
from bot.messages.refusal import Refusal
from bot.ports.communities import Schedule
from bot.times.readings import Reading, time_has_passed
from bot.times.recurrence import Days, day_of, is_once, next_time, once_on

MOST_SCHEDULES = 20
_STARTS_COMPARED = 7
MOVED = "has moved."


def start_after(schedule: Schedule, moment: float) -> float | None:
    return next_time(schedule.days, schedule.time, schedule.zone, moment)


def _clashes(new: Schedule, other: Schedule) -> bool:
    """Return True if one of a schedule's first few starts has another's time and channel."""
    if new.place != other.place or new.id == other.id:
        return False
    start: float | None = new.next_at
    for _ in range(_STARTS_COMPARED):
        if start is None:
            return False
        if start == other.next_at or (
            start > other.usual_start and start_after(other, start - 1) == start
        ):
            return True
        start = start_after(new, max(start, new.usual_start))
    return False


def _require_no_clash(change: Change, schedule: Schedule) -> None:
    others = [] if schedule.is_paused else running(change.schedules.values())
    if any(_clashes(schedule, other) for other in others):
        raise Refusal(
            "clash", "Something is scheduled in that channel at that time. Move it first."
        )


def add_schedule(change: Change, schedule: Schedule) -> None:
    """Add a schedule as part of a change, unless there are too many or it clashes with one."""
    if len(change.schedules) >= MOST_SCHEDULES:
        text = f"There are {MOST_SCHEDULES} schedules already. Delete one first."
        raise Refusal("too_many", text)
    _require_no_clash(change, schedule)
    change.schedules[schedule.id] = schedule


async def call_off(
    scope: Scope, schedule: Schedule, sentence: str, *, is_old_news: bool = False
) -> None:
    """Replace the invitation and the reminders for a schedule's next start with a sentence."""
    await close_invitation(scope, schedule, sentence, is_old_news=is_old_news)
    await withdraw_reminders(scope, schedule, sentence)


async def save_changed(scope: Scope, change: Change, new: Schedule, news: str = MOVED) -> Schedule:
    """Save a schedule as part of a change, and return it.

    If its next start is affected, those who were coming stay on the list and are told the `news`.
    """
    old = change.schedules[new.id]
    if (old.next_at, old.place, old.is_paused) != (new.next_at, new.place, new.is_paused):
        new = replace(new, revision=old.revision + 1)
        _require_no_clash(change, new)
        is_starting = new.next_at <= scope.now and not new.is_paused  # They are called as it opens.
        if not (is_starting or (old.is_paused and new.is_paused)):
            await tell_of_a_change(scope, old, new, news)
        sentence = f"The plans for {title_of(old)} have changed. See /gab schedule."
        await call_off(scope, old, sentence, is_old_news=old.revision > 0)
    change.schedules[new.id] = new
    return new


async def save_unless_stale(
    scope: Scope, old: Schedule, new: Schedule, news: str = MOVED
) -> Schedule:
    """Replace `old` with `new` in a change of its own, or refuse if `old` is out of date."""
    async with scope.change() as change:
        if change.schedules.get(old.id) != old:
            raise stale()
        return await save_changed(scope, change, new, news)


async def cancel(scope: Scope, change: Change, schedule_id: str) -> None:
    """Remove a schedule, as part of a change, and tell those who were invited."""
    if schedule := change.schedules.pop(schedule_id, None):
        await tell_of_a_change(scope, schedule, None, "has been cancelled.")
        await call_off(scope, schedule, f"{title_of(schedule)} has been cancelled.")
        await scope.store.club.remove_rsvps(schedule.id)


def on_its_pattern(schedule: Schedule, after: float) -> Schedule:
    """Return a schedule whose next start is its first usual one after a time, or refuse."""
    if (start := start_after(schedule, after)) is None:
        raise time_has_passed()
    return replace(schedule, next_at=start, moved_from=0)


def caught_up(schedule: Schedule, now: float) -> Schedule:
    """Return a schedule whose next start is not in the past, after a pause or a deletion."""
    if schedule.next_at > now:
        return schedule
    return on_its_pattern(schedule, max(now, schedule.usual_start))


def next_day(schedule: Schedule) -> date:
    """Return the day on which a schedule's next game usually falls, even if it is moved."""
    return day_of(schedule.usual_start, schedule.time, schedule.zone)


def with_skip(schedule: Schedule, day: date, now: float, *, is_skipped: bool) -> Schedule:
    """Return a schedule with one day's game left out, or put back."""
    days, today = Days.read(schedule.days), local_time(now, schedule.zone).date()
    others = {one for one in days.skipped if one != day and (today - one).days <= 1}
    skipped = tuple(sorted(others | {day} if is_skipped else others))
    new = replace(schedule, days=str(replace(days, skipped=skipped)))
    if is_skipped and day == next_day(schedule):
        if start_after(new, schedule.usual_start) is None:
            raise Refusal("last_game", "That is its last game. Use Delete instead.")
        return on_its_pattern(new, max(now, schedule.usual_start))
    if not is_skipped and day < next_day(schedule):
        return on_its_pattern(new, max(now, moment_of(day, new.time, new.zone) - 1))
    return new


def once_at(start: float, zone: str) -> Reading:
    """Return the day and time, in a zone, of a game that is played once at `start`."""
    local = local_time(start, zone)
    return Reading(once_on(local.date()), f"{local:%H:%M}", zone)


def moved(schedule: Schedule, to: float, now: float) -> Schedule:
    """Return a schedule whose next game, and no other, is at another time."""
    if to < now:
        raise time_has_passed()
    if is_once(schedule.days):
        once = once_at(to, schedule.zone)
        return replace(schedule, days=once.days, time=once.time, next_at=to)
    if (following := start_after(schedule, schedule.usual_start)) and to >= following:
        raise Refusal("bad_time", "That is not before the game after it. Use Skip instead.")
    usual = schedule.usual_start
    return replace(schedule, next_at=to, moved_from=0 if to == usual else usual)


def reading_of(schedule: Schedule) -> Reading:
    return Reading(schedule.days, schedule.time, schedule.zone)


def retimed(old: Schedule, wanted: Reading, now: float) -> Schedule:
    """Return a schedule with other days, another time or another zone.

    With only a new time, the next game stays on its day, so that today's is not played twice.
    """
    if wanted == reading_of(old):
        return old
    new = replace(old, **wanted._asdict())
    same_day = moment_of(next_day(old), "00:00", new.zone) - 1 if new.days == old.days else now
    return on_its_pattern(new, max(now, same_day))
