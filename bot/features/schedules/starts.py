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
from bot.ports.chat import ChatError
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
    due = [one for one in await scope.schedules() if one.next_at <= scope.now]
    settled = [await _start(scope.at(schedule.place), schedule) for schedule in due]
    async with scope.change() as change:
        for schedule in change.schedules.values():
            await invite(scope, schedule)
    if not all(settled):
        raise ChatError("a scheduled game's lobby is not up yet")


async def cancel(scope: Scope, change: Change, schedule_id: str) -> None:
    """Remove a schedule, as part of a change, and tell those who were invited."""
    if schedule := change.schedules.pop(schedule_id, None):
        await _call_off(scope, schedule, f"{title_of(schedule)} has been cancelled.")
        await scope.store.club.remove_rsvps(schedule.id)


async def _call_off(scope: Scope, schedule: Schedule, sentence: str) -> None:
    await close_invitation(scope, schedule, sentence)
    await withdraw_reminders(scope, schedule, sentence)


async def _start(scope: Scope, schedule: Schedule) -> bool:
    """Open a schedule's game, or give it up. Return False if it is too soon to say which."""
    coordinator, refusal = scope.coordinator, None
    following = next_time(schedule.days, schedule.time, schedule.zone, scope.now)
    # A kill can come between the opening and the change below. The id then shows that it opened.
    game_id = hash_of(next_start_key(schedule))[:12]
    await coordinator.saved_games.until_resumed(scope.place.community)
    is_in_time = scope.now - schedule.next_at <= LATEST_START
    if is_in_time and game_id not in coordinator.index.by_game:
        refusal = await _open(scope, schedule, game_id, following)
    table = coordinator.index.by_game.get(game_id)
    is_up = table is not None and table.view.outbox.has_posted
    if table and not is_up:
        if is_in_time:
            return False
        coordinator.clear(table)
    async with scope.change() as change:
        if current := change.schedules.pop(schedule.id, None):  # It may have been cancelled.
            if following:
                change.schedules[schedule.id] = replace(current, next_at=following)
            await scope.store.club.remove_rsvps(schedule.id)
            await (_note_opened(scope, current) if is_up else _note_failed(scope, current, refusal))
    return True


async def _note_opened(scope: Scope, schedule: Schedule) -> None:
    await close_invitation(scope, schedule, f"The lobby for {title_of(schedule)} has opened.")
    await count_no_shows(scope, schedule)


async def _note_failed(scope: Scope, schedule: Schedule, refusal: Refusal | None) -> None:
    """Tell those who were invited, and the owner, that a game was refused or was missed."""
    title, key = title_of(schedule), f"not-started/{next_start_key(schedule)}"
    missed = f"{title} was missed. I was offline, or could not post."
    bad_news = Panel(
        "The scheduled game did not start", refusal.text if refusal else missed, tone=Tone.WARN
    )
    await _call_off(scope, schedule, f"{title} did not start." if refusal else missed)
    if refusal:
        await scope.notices.post(scope.place, key, Snapshot(panel=bad_news))
    if schedule.owner:
        await scope.notices.tell(schedule.owner, scope.place, f"{key}/owner", bad_news)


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
