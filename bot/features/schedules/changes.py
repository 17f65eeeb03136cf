"""Adding, changing and deleting a schedule, and telling those who were coming to its game."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.commands.scope import Change, Scope
from bot.features.schedules.describing import is_off_its_pattern, running, title_of
from bot.features.schedules.invitations import close_invitation
from bot.features.schedules.reminders import tell_of_a_change, withdraw_reminders
from bot.messages.refusal import Refusal
from bot.ports.store import Schedule
from bot.times.recurrence import is_once, next_time

MOST_SCHEDULES = 20
MOVED = "has moved."


def start_after(schedule: Schedule, moment: float) -> float | None:
    return next_time(schedule.days, schedule.time, schedule.zone, moment)


def _clashes(new: Schedule, other: Schedule) -> bool:
    """Return True if any of a schedule's first few starts is also another's, in its place."""
    start: float | None = new.next_at
    for _ in range(7 if new.place == other.place and new.id != other.id else 0):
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


async def call_off(scope: Scope, schedule: Schedule, sentence: str) -> None:
    """Replace the invitation and the reminders for a schedule's next start with a sentence."""
    await close_invitation(scope, schedule, sentence)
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
        await call_off(
            scope, old, f"The plans for {title_of(old)} have changed. See /gab schedule."
        )
    change.schedules[new.id] = new
    return new


async def cancel(scope: Scope, change: Change, schedule_id: str) -> None:
    """Remove a schedule, as part of a change, and tell those who were invited."""
    if schedule := change.schedules.pop(schedule_id, None):
        await tell_of_a_change(scope, schedule, None, "has been cancelled.")
        await call_off(scope, schedule, f"{title_of(schedule)} has been cancelled.")
        await scope.store.club.remove_rsvps(schedule.id)


def _has_passed() -> Refusal:
    return Refusal("bad_time", "That time has passed. Give a later one, or say tomorrow.")


def on_its_pattern(schedule: Schedule, after: float) -> Schedule:
    """Return a schedule with its first usual start after a time as its next, or refuse."""
    if (start := start_after(schedule, after)) is None:
        raise _has_passed()
    return replace(schedule, next_at=start, moved_from=0)


def skipped(schedule: Schedule, now: float) -> Schedule:
    return on_its_pattern(schedule, max(now, schedule.usual_start))


def resumed(schedule: Schedule, now: float) -> Schedule:
    schedule = replace(schedule, is_paused=False)
    return schedule if schedule.next_at > now else skipped(schedule, now)


def moved(schedule: Schedule, to: float, now: float) -> Schedule:
    """Return a schedule whose next game, and no other, is at another time."""
    if to < now:
        raise _has_passed()
    if is_once(schedule.days):
        local = datetime.fromtimestamp(to, ZoneInfo(schedule.zone))
        return replace(schedule, days=local.date().isoformat(), time=f"{local:%H:%M}", next_at=to)
    if (following := start_after(schedule, schedule.usual_start)) and to >= following:
        raise Refusal("bad_time", "That is not before the game after it. Use Skip instead.")
    usual = schedule.usual_start
    return replace(schedule, next_at=to, moved_from=0 if to == usual else usual)


def retimed(old: Schedule, days: str, at: str, zone: str, now: float) -> Schedule:
    """Return a schedule with other days, another time or another zone. A skipped game stays so."""
    new = replace(old, days=days, time=at, zone=zone)
    if new == old:
        return old
    day = datetime.fromtimestamp(old.usual_start, ZoneInfo(old.zone)).date()
    if days != old.days:
        has_skipped = is_off_its_pattern(replace(old, next_at=old.usual_start, moved_from=0), now)
        if is_once(days) or not has_skipped:
            return on_its_pattern(new, now)
        day -= timedelta(days=day.weekday())
    return on_its_pattern(
        new, max(now, datetime.combine(day, time(), ZoneInfo(zone)).timestamp() - 1)
    )
