"""What the bot sends to Discord. discord.py keeps to the rate limits, and retries 429 and 500."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

import discord

from adapters.discord import render
from adapters.discord.errors import chat_errors
from adapters.shared.drawing import drawn
from adapters.shared.service import GRACE
from bot.messages.panels import Panel
from bot.ports.chat import (
    Chat,
    ChatError,
    RefusedError,
)
from bot.ports.events import DOWN, UP, Place
from bot.ports.metrics import Metrics

_THUMBS = {"👍": UP, "👎": DOWN}

_CALLS_AT_ONCE = 100
"""After an outage every game edits its countdown, and discord.py would open a socket for each."""

_NONCE_LASTS = 60
"""Discord says "a few minutes"."""
_CLOCKS_DIFFER = 2
_LINK = re.compile(r"https://[\w.]*discord(?:app)?\.com/channels/\d+/(\d+)/(\d{1,20})")


def thumb(emoji: object, *, burst: bool) -> str | None:
    """Each skin tone is an emoji of its own, and a super reaction is separate again."""
    name = str(emoji)
    way = _THUMBS.get(name[:1])
    return way and way + name[1:] + ("!" if burst else "")


class DiscordChat(Chat):
    platform = "discord"
    grace = GRACE
    how_to_upload = "attaches a CSV file to /gab packs"

    def __init__(self, client: discord.Client, metrics: Metrics) -> None:
        self._client, self._metrics = client, metrics
        self._calls = asyncio.Semaphore(_CALLS_AT_ONCE)

    @asynccontextmanager
    async def _call(self) -> AsyncIterator[None]:
        try:
            async with self._calls:
                with chat_errors():
                    yield
        except ChatError:
            self._metrics.platform_error(self.platform)
            raise

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(place.channel))

    async def find(self, place: Place, panel: Panel, nonce: str, since: float) -> list[str]:
        """History does not show a nonce, so once Discord has forgotten it, the title must do."""
        title = render.title(panel)
        if not (title and 0 < since < discord.utils.utcnow().timestamp() - _NONCE_LASTS):
            return []
        after = datetime.fromtimestamp(since - _CLOCKS_DIFFER, UTC)
        with suppress(RefusedError):  # It may be able to post, and not to read.
            async with self._call():
                return [
                    str(message.id)
                    async for message in self._channel(place).history(after=after)
                    if message.author == self._client.user
                    and [embed.title for embed in message.embeds] == [title]
                ]
        return []

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        async with self._call():
            return str((await self._channel(place).send(nonce=nonce, **render.message(panel))).id)

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        async with self._call():
            await (
                self._channel(place).get_partial_message(int(message)).edit(**render.message(panel))
            )

    async def whisper(self, person: str, panel: Panel) -> None:
        async with self._call():
            channel = await self._client.create_dm(discord.Object(int(person)))
            await channel.send(**drawn(render.message, panel))

    async def is_open(self, place: Place) -> bool:
        channel = self._client.get_channel(int(place.channel))
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else channel.parent
        if not isinstance(channel, discord.abc.GuildChannel):
            return False
        everyone = channel.permissions_for(channel.guild.default_role)
        # A role or a person can be shut out of a channel that is open to everyone else.
        shut_out = any(one.view_channel is False for one in channel.overwrites.values())
        return everyone.view_channel and everyone.read_message_history and not shut_out

    def message_in(self, link: str, place: Place) -> str | None:
        found = _LINK.fullmatch(link)
        return found[2] if found and found[1] == place.channel else None

    async def offer_thumbs(self, place: Place, message: str) -> None:
        async with self._call():
            for emoji in _THUMBS:
                await self._channel(place).get_partial_message(int(message)).add_reaction(emoji)

    async def read_thumbs(self, place: Place, message: str) -> dict[str, list[str]]:
        held: dict[str, list[str]] = {}
        async with self._call():
            for reaction in (await self._channel(place).fetch_message(int(message))).reactions:
                for kind in discord.ReactionType:
                    burst = kind is discord.ReactionType.burst
                    name = thumb(reaction.emoji, burst=burst)
                    others = reaction.burst_count if burst else reaction.normal_count - reaction.me
                    if name and others:
                        async for user in reaction.users(type=kind):
                            if not user.bot:
                                held.setdefault(str(user.id), []).append(name)
        return held
