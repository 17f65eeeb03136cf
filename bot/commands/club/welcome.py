"""The card that the bot posts when it arrives."""

from bot.commands.declare import Request
from bot.messages.panels import Panel, Tone, command_button
from bot.messages.text import bullets, paragraphs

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
