"""The card that the bot posts when it arrives."""

from collections.abc import Sequence

from bot.commands.scope import Scope
from bot.coordinator.notices.content import Snapshot
from bot.features.schedules.reminders import SET_UP
from bot.messages.panels import Panel, Tone, command_button
from bot.messages.text import bullets, paragraphs
from bot.ports.events import Place

_WELCOMES_REMEMBERED = 500
_WELCOME = Panel(
    "👋 Hello, I am Gabfest",
    paragraphs(
        "I host party word games: tiny stories, silly sentences, and nonsense to say aloud.",
        bullets(
            "Play Now is three quick games, in under ten minutes.",
            "Today's Puzzles take two minutes, on your own.",
            "Set Up, for organisers, picks a weekly game night.",
        ),
        "Type /gab for everything else.",
    ),
    buttons=(
        command_button("Play Now", "icebreaker", primary=True),
        command_button("Today's Puzzles", "daily"),
        SET_UP,
    ),
    tone=Tone.PLAY,
)


async def welcome(scope: Scope) -> None:
    """Post the welcome, once. A platform may say in two ways that the bot has arrived."""
    channel = scope.place.channel
    async with scope.change() as change:
        if channel not in change.settings.welcomed:
            change.settings.welcomed = [*change.settings.welcomed, channel][-_WELCOMES_REMEMBERED:]
            await scope.notices.post(scope.place, f"welcome/{channel}", Snapshot(panel=_WELCOME))


async def welcome_where_new(scope: Scope, channels: Sequence[Place]) -> None:
    """Post the welcome in the channels to which the bot was added while it was off."""
    settings = (await scope.community()).settings
    used = await scope.store.communities.channels_used(scope.place.community)
    new = [one for one in channels if one.channel not in {*used, *settings.welcomed, settings.home}]
    # Past the limit, the oldest welcomes would be forgotten and repeated at every start.
    for place in new[: _WELCOMES_REMEMBERED - len(settings.welcomed)]:
        await welcome(scope.at(place))
