"""Opening each scheduled game once, and moving its schedule on to the next start."""

from contextlib import suppress
from dataclasses import replace

from bot.commands.opening import open_table
from bot.commands.run import plan_of
from bot.commands.scope import Change, Scope, Services
from bot.coordinator.delivery.posts import hash_of
from bot.coordinator.notices.content import Snapshot
from bot.features.schedules.changes import call_off, save_changed, start_after
from bot.features.schedules.describing import next_start_key, running, title_of
from bot.features.schedules.invitations import close_invitation, invite, waiting_key
from bot.features.schedules.reminders import call_as_it_opens, count_no_shows, tell_displaced
from bot.messages.panels import Deadline, Panel, Tone
from bot.messages.refusal import Refusal
from bot.ports.chat import ChatError
from bot.ports.communities import Schedule
from bot.ports.store import StoreError

LATEST_START = 30 * 60
"""The most seconds that a game opens late, after an outage or a game that was in its way."""
_LOOK_AGAIN_AFTER = 10
"""The seconds between tries, while a game that is under way has the channel."""
_ZONES_SHIFT = 6 * 3600
_TEMPORARY_REFUSALS = ("not_saved", "restarting")


def next_start(community: Change, after: float) -> float | None:
    starts = (one.next_at for one in running(community.schedules.values()))
    return min((at if at > after else after + _LOOK_AGAIN_AFTER for at in starts), default=None)


async def open_what_is_due(scope: Scope) -> None:
    """Open the games whose time has come, and invite people to every start that is ahead."""
    due = [one for one in running(await scope.schedules()) if one.next_at <= scope.now]
    settled = [await _start(scope.at(schedule.place), schedule) for schedule in due]
    async with scope.change() as change:
        for schedule in running(change.schedules.values()):
            if schedule.next_at > scope.now:
                await invite(scope, schedule)
    if not all(settled):
        raise ChatError("a scheduled game's lobby is not up yet")


async def _start(scope: Scope, schedule: Schedule) -> bool:
    """Open a schedule's game, leave it waiting, or give it up. Return False if a post failed."""
    coordinator, refusal = scope.coordinator, None
    following = start_after(schedule, max(scope.now, schedule.usual_start))
    # A kill can come between the opening and the change below. The id then shows that it opened.
    game_id = hash_of(next_start_key(schedule))[:12]
    await coordinator.saved_games.until_resumed(scope.place.community)
    is_in_time = scope.now - schedule.next_at <= LATEST_START
    if is_in_time and game_id not in coordinator.index.by_game:
        refusal = await _open(scope, schedule, game_id, following)
    if refusal and refusal.name == "busy":
        await _note_waiting(scope, schedule)
        return True
    table = coordinator.index.by_game.get(game_id)
    is_up = table is not None and table.view.outbox.has_posted
    if table and not is_up:
        if is_in_time:
            return False
        coordinator.clear(table)
    async with scope.change() as change:
        current = change.schedules.get(schedule.id)
        if current and current.revision == schedule.revision:  # It may have been changed since.
            del change.schedules[schedule.id]
            if following:
                change.schedules[schedule.id] = replace(
                    current, next_at=following, moved_from=0, revision=0
                )
            await (_note_opened(scope, current) if is_up else _note_failed(scope, current, refusal))
            await scope.store.club.remove_rsvps(schedule.id)
    return True


async def _note_waiting(scope: Scope, schedule: Schedule) -> None:
    """Tell the channel and the schedule's owner, once, that another game is in the way."""
    key, gives_up_at = waiting_key(schedule), schedule.next_at + LATEST_START
    if await scope.notices.get(scope.place.community, key):
        return
    panel = Panel(
        f"{title_of(schedule)} is waiting",
        "It opens when the game in its channel ends. An organiser can end that with /gab stop.",
        deadline=Deadline("It stops waiting", gives_up_at),
    )
    async with scope.store.transaction():
        await scope.notices.post(scope.place, key, Snapshot(panel=panel), expires_at=gives_up_at)
        if schedule.owner:
            await scope.notices.tell(schedule.owner, scope.place, f"{key}/owner", panel)


async def _note_opened(scope: Scope, schedule: Schedule) -> None:
    await close_invitation(scope, schedule, f"The lobby for {title_of(schedule)} has opened.")
    await count_no_shows(scope, schedule)
    await call_as_it_opens(scope, schedule)


async def _note_failed(scope: Scope, schedule: Schedule, refusal: Refusal | None) -> None:
    """Tell those who were invited, and the owner, that a game was refused or was missed."""
    title, key = title_of(schedule), f"not-started/{next_start_key(schedule)}"
    has_waited = await scope.notices.get(scope.place.community, waiting_key(schedule))
    if has_waited and not refusal and scope.place in scope.coordinator.index.by_place:
        refusal = Refusal(
            "busy", f"{title} waited for half an hour, and another game was still on."
        )
    missed = f"{title} was missed. I was offline, or could not post."
    bad_news = Panel(
        "The scheduled game did not start", refusal.text if refusal else missed, tone=Tone.WARN
    )
    await call_off(scope, schedule, f"{title} did not start." if refusal else missed)
    if refusal:
        await scope.notices.post(scope.place, key, Snapshot(panel=bad_news))
    if schedule.owner:
        await scope.notices.tell(schedule.owner, scope.place, f"{key}/owner", bad_news)


async def _open(
    scope: Scope, schedule: Schedule, game_id: str, ends_by: float | None
) -> Refusal | None:
    """Open a schedule's table, in place of any lobby that a person has opened there."""
    try:
        plan = await plan_of(scope, schedule.command)
        table = scope.coordinator.index.by_place.get(scope.place)
        if table and not (table.game.started or table.game.schedule or plan.games[0][1].thread):
            await tell_displaced(scope, schedule, table.game.roster.people())
            await table.make_way()
        await open_table(scope, plan, game_id=game_id, owner=schedule.owner, ends_by=ends_by)
    except Refusal as refusal:
        if refusal.name in _TEMPORARY_REFUSALS:
            raise StoreError("its table could not be saved") from None
        return refusal
    return None


async def follow_zone_rules(services: Services) -> None:
    """Recalculate every stored start, in case its time zone's rules have changed."""
    context = services.coordinator.context
    for schedule in await context.store.communities.schedules(context.chat.platform):
        stored = schedule.next_at
        start = None if schedule.moved_from else start_after(schedule, stored - _ZONES_SHIFT)
        has_moved = start and 60 <= abs(start - stored) < _ZONES_SHIFT
        if start and has_moved and context.partition.owns(schedule.place.community):
            scope = Scope(services, schedule.place)
            news = "has moved, because the clocks have changed."
            with suppress(Refusal):  # It would now clash with another, so it stays where it is.
                async with scope.change() as change:
                    await save_changed(scope, change, replace(schedule, next_at=start), news)
