"""Opening each scheduled game once, and moving its schedule on to the next start."""

from dataclasses import replace

from bot.commands.opening import open_table
from bot.commands.run import plan_of
from bot.commands.scope import Change, Scope, Services
from bot.coordinator.delivery.posts import hash_of
from bot.coordinator.notices.content import Snapshot
from bot.features.schedules.describing import next_start_key, title_of
from bot.features.schedules.invitations import close_invitation, invite
from bot.features.schedules.reminders import count_no_shows, withdraw_reminders
from bot.messages.panels import Panel, Tone
from bot.messages.refusal import Refusal
from bot.ports.store import Schedule, StoreError
from bot.times.recurrence import next_time

LATEST_START = 30 * 60
"""A game that the bot was away for opens up to this many seconds late, and is otherwise missed."""
_ZONES_SHIFT = 6 * 3600
_PASSING_REFUSALS = ("not_saved", "restarting")


def next_start(community: Change, after: float) -> float | None:
    return min((one.next_at for one in community.schedules.values()), default=None)


async def open_what_is_due(scope: Scope) -> None:
    """Open the games whose time has come, and invite people to every start that is ahead."""
    for schedule in await scope.schedules():
        if schedule.next_at <= scope.now:
            await _start(scope.at(schedule.place), schedule)
    async with scope.change() as change:
        for schedule in change.schedules.values():
            await invite(scope, schedule)


async def cancel(scope: Scope, change: Change, schedule_id: str) -> None:
    """Remove a schedule, as part of a change, and tell those who were invited."""
    if schedule := change.schedules.pop(schedule_id, None):
        await _call_off(scope, schedule, f"{title_of(schedule)} has been cancelled.")
        await scope.store.club.remove_rsvps(schedule.id)


async def _call_off(scope: Scope, schedule: Schedule, sentence: str) -> None:
    await close_invitation(scope, schedule, sentence)
    await withdraw_reminders(scope, schedule, sentence)


async def _start(scope: Scope, schedule: Schedule) -> None:
    title, key = title_of(schedule), f"not-started/{next_start_key(schedule)}"
    following = next_time(schedule.days, schedule.time, schedule.zone, scope.now)
    # A kill can come between the opening and the change below. The id then shows that it opened.
    game_id = hash_of(next_start_key(schedule))[:12]
    await scope.coordinator.saved_games.until_resumed(scope.place.community)
    has_opened, refusal = game_id in scope.coordinator.index.by_game, None
    if not has_opened and scope.now - schedule.next_at <= LATEST_START:
        refusal = await _open(scope, schedule, game_id, following)
        has_opened = refusal is None
    async with scope.change() as change:
        if (current := change.schedules.pop(schedule.id, None)) is None:
            return  # It was cancelled while its table was opening.
        if following:
            change.schedules[schedule.id] = replace(current, next_at=following)
        await scope.store.club.remove_rsvps(schedule.id)
        if has_opened:
            await close_invitation(scope, schedule, f"The lobby for {title} has opened.")
            await count_no_shows(scope, schedule)
            return
        why = refusal.text if refusal else f"I was offline when {title} was due."
        bad_news = Panel("The scheduled game did not start", why, tone=Tone.WARN)
        outcome = f"{title} did not start." if refusal else f"{title} was missed. I was offline."
        await _call_off(scope, schedule, outcome)
        if refusal:
            await scope.notices.post(scope.place, key, Snapshot(panel=bad_news))
        if current.owner:
            await scope.notices.tell(current.owner, scope.place, f"{key}/owner", bad_news)


async def _open(
    scope: Scope, schedule: Schedule, game_id: str, ends_by: float | None
) -> Refusal | None:
    try:
        plan = await plan_of(scope, schedule.command)
        await open_table(scope, plan, game_id=game_id, owner=schedule.owner, ends_by=ends_by)
    except Refusal as refusal:
        if refusal.name in _PASSING_REFUSALS:
            raise StoreError("its table could not be saved") from None
        return refusal
    return None


async def follow_zone_rules(services: Services) -> None:
    """Work every stored start out again, since a zone's rules may have changed since."""
    context = services.coordinator.context
    for schedule in await context.store.communities.schedules(context.chat.platform):
        stored = schedule.next_at
        start = next_time(schedule.days, schedule.time, schedule.zone, stored - _ZONES_SHIFT)
        has_moved = start and 0 < abs(start - stored) < _ZONES_SHIFT
        if start and has_moved and context.partition.owns(schedule.place.community):
            async with (scope := Scope(services, schedule.place)).change() as change:
                change.schedules[schedule.id] = replace(schedule, next_at=start)
                sentence = f"{title_of(schedule)} has moved, because the clocks have changed."
                await close_invitation(scope, schedule, sentence)
