"""What the bot sends to Discord. discord.py keeps to the rate limits, and retries 429 and 500."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime

import aiohttp
import discord

from adapters.discord import render
from adapters.discord.access import CANNOT_POST
from bot.messages.panels import Panel
from bot.ports.chat import BlockedError, ChannelLostError, Chat, ChatError, MessageLostError
from bot.ports.events import DOWN, UP, Place
from bot.ports.metrics import Metrics

_THUMBS = {"👍": UP, "👎": DOWN}

_CALLS_AT_ONCE = 100
"""After an outage every game edits its countdown, and discord.py would open a socket for each."""

_NONCE_LASTS = 60
"""Discord says "a few minutes"."""
_CLOCKS_DIFFER = 2

_UNKNOWN_CHANNEL, _NO_ACCESS, _NO_PERMISSION, _LOCKED_THREAD = 10003, 50001, 50013, 160005
_UNKNOWN_MESSAGE, _ARCHIVED_THREAD = 10008, 50083
_OPENING_DMS_TOO_FAST = 40003


def thumb(emoji: object, *, burst: bool) -> str | None:
    """Each skin tone is an emoji of its own, and a super reaction is separate again."""
    name = str(emoji)
    way = _THUMBS.get(name[:1])
    return way and way + name[1:] + ("!" if burst else "")


@contextmanager
def chat_errors() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        reason = f"HTTP {error.status}, code {error.code}"
        if error.code in (_UNKNOWN_CHANNEL, _NO_ACCESS, _NO_PERMISSION, _LOCKED_THREAD):
            raise ChannelLostError(CANNOT_POST) from None
        # A new post wakes an archived thread, where an edit does not.
        if error.code in (_UNKNOWN_MESSAGE, _ARCHIVED_THREAD):
            raise MessageLostError(reason) from None
        # AutoMod and closed DMs are among these. Retrying them would count towards a ban.
        if error.status in (400, 403, 404) and error.code != _OPENING_DMS_TOO_FAST:
            raise BlockedError(reason) from None
        raise ChatError(reason) from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise ChatError(type(error).__name__) from None


class DiscordChat(Chat):
    platform = "discord"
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
        with suppress(BlockedError, ChannelLostError):  # It may be able to post, and not to read.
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
            await channel.send(**render.message(panel))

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
