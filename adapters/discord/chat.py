"""What the bot sends to Discord. discord.py keeps to the rate limits, and retries 429 and 500."""

import asyncio
import re
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import discord

from adapters.discord import render
from adapters.discord.access import NO_THREADS
from adapters.discord.errors import chat_errors
from adapters.pictures.draw import Picture, Pictures
from adapters.shared.budget import Budget
from adapters.shared.drawing import drawn
from adapters.shared.limits import fit
from adapters.shared.service import GRACE
from bot.messages.panels import Panel
from bot.ports.chat import (
    Chat,
    ChatError,
    NoThreadError,
    RefusedError,
)
from bot.ports.events import DOWN, UP, Place
from bot.ports.metrics import Metrics
from bot.ports.timekeeper import Timekeeper

_THUMBS = {"👍": UP, "👎": DOWN}

_CALLS_AT_ONCE = 100
"""After an outage every game edits its countdown, and discord.py would open a socket for each."""

_NONCE_LASTS = 60
"""Discord says "a few minutes"."""
_CLOCKS_DIFFER = 2
_COURTESY_DMS = (8, 6)
"""At once, then each second. Each may take two calls, so they leave about half of Discord's 50."""
_THREAD_MINUTES = 4320
"""A thread is archived after this long with no message. A day-long game can be silent for two."""
_EVENT_LASTS = 3600
_LINK = re.compile(r"https://[\w.]*discord(?:app)?\.com/channels/\d+/(\d+)/(\d{1,20})")


def thumb(emoji: object, *, burst: bool) -> str | None:
    """Each skin tone is an emoji of its own, and a super reaction is separate again."""
    name = str(emoji)
    way = _THUMBS.get(name[:1])
    return way and way + name[1:] + ("!" if burst else "")


def _number(nonce: str) -> int:
    """A part's id has 31 bits, and Discord gives the low ones to the parts that have none."""
    return zlib.crc32(nonce.encode()) % 2**30 + 2**30


class DiscordChat(Chat):
    platform = "discord"
    deletes = True
    grace = GRACE
    how_to_upload = "attaches a file to /gab packs"

    def __init__(self, client: discord.Client, metrics: Metrics, time: Timekeeper) -> None:
        self._client, self._metrics = client, metrics
        self.reads_chat = client.intents.message_content
        self._calls = asyncio.Semaphore(_CALLS_AT_ONCE)
        self.pictures = Pictures()
        self._courtesies = Budget(time, *_COURTESY_DMS)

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

    def _message(self, place: Place, message: str) -> discord.PartialMessage:
        return self._channel(place).get_partial_message(int(message))

    async def find(self, place: Place, panel: Panel, nonce: str, since: float) -> list[str]:
        """History does not show a nonce, so once Discord has forgotten it, its number must do."""
        if not 0 < since < discord.utils.utcnow().timestamp() - _NONCE_LASTS:
            return []
        after = datetime.fromtimestamp(since - _CLOCKS_DIFFER, UTC)
        with suppress(RefusedError):  # It may be able to post, and not to read.
            async with self._call():
                return [
                    str(message.id)
                    async for message in self._channel(place).history(after=after)
                    if message.author == self._client.user
                    and _number(nonce) in [getattr(part, "id", None) for part in message.components]
                ]
        return []

    async def _send(
        self, panel: Panel, send: Callable[[Picture | None], Awaitable[discord.Message]]
    ) -> str:
        """A channel may not allow files, so a picture that is refused is left out."""
        if picture := await self.pictures.of(panel):
            with suppress(RefusedError):
                async with self._call():
                    return str((await send(picture)).id)
        async with self._call():
            return str((await send(None)).id)

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        send, number = self._channel(place).send, _number(nonce)
        return await self._send(
            panel, lambda one: send(nonce=nonce, **render.message(panel, one, number))
        )

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        edit = self._message(place, message).edit
        await self._send(panel, lambda picture: edit(**render.edit(panel, picture)))

    async def delete(self, place: Place, message: str) -> None:
        async with self._call():
            await self._message(place, message).delete()

    async def open_thread(self, place: Place, card: Panel, nonce: str) -> tuple[Place, str] | None:
        if isinstance(self._client.get_channel(int(place.channel)), discord.Thread):
            return None
        message = await self.post(place, card, nonce)
        body: Any = {"name": fit(card.title, 100), "auto_archive_duration": _THREAD_MINUTES}
        try:
            async with self._call():
                thread = await self._client.http.start_thread_with_message(
                    place.channel, message, **body
                )
        except ChatError as error:
            with suppress(ChatError):
                await self.delete(place, message)
            denied = isinstance(error, RefusedError)
            raise NoThreadError(NO_THREADS if denied else "Discord would not start one.") from None
        return Place(place.community, str(thread["id"]), place.name), message

    async def wait_for_a_lull(self, person: str) -> None:
        await self._courtesies.wait()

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

    def channel_of(self, place: Place) -> Place:
        thread = self._client.get_channel(int(place.channel or 0))
        if isinstance(thread, discord.Thread):
            return Place(place.community, str(thread.parent_id))
        return place

    async def create_event(self, place: Place, title: str, start: float) -> str:
        channel = self._client.get_channel(int(place.channel))
        if not isinstance(channel, discord.abc.GuildChannel):
            return ""
        if not channel.guild.me.guild_permissions.create_events:
            return ""
        async with self._call():
            event = await channel.guild.create_scheduled_event(
                name=fit(title, 100),
                start_time=datetime.fromtimestamp(start, UTC),
                end_time=datetime.fromtimestamp(start + _EVENT_LASTS, UTC),
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=fit(f"#{channel.name}", 100),
                description=f"Word games in {channel.mention}.",
            )
        return str(event.id)

    async def delete_event(self, place: Place, event: str) -> None:
        async with self._call():
            await self._client.http.delete_scheduled_event(place.community.partition(":")[2], event)

    def message_in(self, link: str, place: Place) -> str | None:
        found = _LINK.fullmatch(link)
        return found[2] if found and found[1] == place.channel else None

    async def offer_thumbs(self, place: Place, message: str) -> None:
        await self.offer_thumb_up(place, message)
        async with self._call():
            await self._message(place, message).add_reaction("👎")

    async def offer_thumb_up(self, place: Place, message: str) -> None:
        async with self._call():
            await self._message(place, message).add_reaction("👍")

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
