"""The card that tells a channel what is planned there."""

from typing import ClassVar

from bot.commands.scope import Scope
from bot.coordinator.notices.content import Content
from bot.features.daily import post as daily
from bot.features.daily.panels import TODAYS_PUZZLES
from bot.features.schedules.describing import games_skipped, next_game, spoken_time, title_of
from bot.messages.panels import Panel, Tone, command_button
from bot.messages.text import Text, bullets, joined
from bot.ports.communities import Schedule
from bot.ports.notices import FOREVER


async def _schedules_here(scope: Scope) -> list[Schedule]:
    return [one for one in await scope.schedules() if one.place.channel == scope.place.channel]


async def plans_here(scope: Scope) -> Text:
    """List what is scheduled in the scope's channel, and the Daily if it is posted there."""
    settings = await scope.settings()
    is_here = settings.daily and settings.daily.channel == scope.place.channel
    games = (_plan_in_a_line(one, scope.now) for one in await _schedules_here(scope))
    return bullets(*games, await daily.described(scope) if is_here else "")


def _plan_in_a_line(schedule: Schedule, now: float) -> Text:
    usual = f"{title_of(schedule)}: {spoken_time(schedule)}"
    if schedule.is_paused:
        return f"{usual} (paused)"
    moved = next_game(schedule) if schedule.moved_from else ""
    return joined(". ", (usual, moved, games_skipped(schedule, now)))


class PlansCard(Content):
    is_live: ClassVar[bool] = True

    async def draw(self, scope: Scope) -> Panel:
        if not (plans := await plans_here(scope)):
            return Panel(text="Gabfest's plans have changed. Nothing is planned here now.")
        remind = [command_button("Remind Me", "remind")] if await _schedules_here(scope) else []
        buttons = (TODAYS_PUZZLES, *remind)
        return Panel("🎉 Gabfest plays here", plans, buttons=buttons, tone=Tone.PLAY)


def card_key(channel: str) -> str:
    return f"plans/{channel}"


async def post_card(scope: Scope) -> None:
    """Save the card for the scope's channel, unless it has one that is up or on its way."""
    community, key = scope.place.community, card_key(scope.place.channel)
    card = await scope.notices.get(community, key)
    if card and not (card.message or card.is_pending):
        await scope.notices.remove(community, key)
    await scope.notices.post(scope.place, key, PlansCard(), keep_until=FOREVER)
