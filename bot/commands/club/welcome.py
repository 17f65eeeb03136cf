"""The card that the bot posts when it arrives."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.declare import Request
from bot.messages.panels import Panel, Tone, command_button
from bot.messages.text import bullets, paragraphs
from bot.ports.events import Place

_REMEMBERED = 500
SET_UP = command_button("Set Up", "setup")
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


async def welcome(request: Request) -> None:
    community, channel = await request.community(), request.place.channel
    async with community.editing:  # A platform may say in two ways that the bot has arrived.
        if channel in (before := community.settings.welcomed):
            return
        welcomed = [*before, channel][-_REMEMBERED:]
        await request.save_settings(community.settings.model_copy(update={"welcomed": welcomed}))
    await request.context.post_notice(request.place, _WELCOME)


async def welcome_where_new(request: Request, channels: Sequence[Place]) -> None:
    """Make up for the invitations that came while the bot was off."""
    settings = (await request.community()).settings
    used = await request.store.communities.channels_used(request.place.community)
    new = [one for one in channels if one.channel not in {*used, *settings.welcomed, settings.home}]
    # Past the limit, the oldest welcomes would be forgotten and repeated at every start.
    for place in new[: _REMEMBERED - len(settings.welcomed)]:
        await welcome(replace(request, place=place))
