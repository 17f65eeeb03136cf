"""The calls that the bot makes to Discord.

discord.py keeps to the rate limits, and retries after a 429 or a 500.
"""

import asyncio
import re
import secrets
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import discord

from adapters.discord import render
from adapters.discord.access import CANNOT_POST, NO_THREADS
from adapters.discord.dms import direct_message
from adapters.discord.errors import THREAD_ARCHIVED, Calls
from adapters.discord.members import Members
from adapters.discord.readers import Readers
from adapters.discord.replies import Replies
from adapters.pictures.draw import Picture, Pictures
from adapters.shared.budget import Budget
from adapters.shared.dm_channels import DmChannels
from adapters.shared.drawing import drawn
from adapters.shared.limits import fit
from adapters.shared.service import GRACE, MOST_DMS_READ_BACK
from bot.dispatcher import Resources
from bot.messages.panels import Panel
from bot.ports.chat import (
    Chat,
    ChatError,
    MessageLostError,
    NoThreadError,
    RefusedError,
)
from bot.ports.events import DOWN, UP, DirectMessage, Person, Place
from bot.ports.timekeeper import Timekeeper

_THUMBS = {"👍": UP, "👎": DOWN}

_NONCE_LASTS = 60
"""Seconds for which we trust Discord to remember a nonce. Discord says "a few minutes"."""
_CLOCK_SKEW_SECONDS = 2
_COURTESY_DMS = (8, 6)
"""The rate limit for DMs that can wait: how many at once, then how many each second.

Each DM may take two calls, so this leaves about half of Discord's 50 calls a second.
"""
_THREAD_MINUTES = 4320
"""Minutes of silence after which a thread is archived.

A day-long game can be silent for two days.
"""
_EVENT_LASTS = 3600
_LINK = re.compile(r"https://[\w.]*discord(?:app)?\.com/channels/\d+/(\d+)/(\d{1,20})")


def thumb(emoji: object, *, burst: bool) -> str | None:
    """Return the bot's name for a thumb reaction, or None for any other emoji.

    Each skin tone gets a name of its own, as does a super reaction, because Discord treats them as
    separate reactions.
    """
    name = str(emoji)
    way = _THUMBS.get(name[:1])
    return way and way + name[1:] + ("!" if burst else "")


def _component_id(nonce: str) -> int:
    """Turn a nonce into a component id, by which its message can be found again.

    An id has 31 bits. The upper half is used, as Discord gives low ids to components with none.
    """
    return zlib.crc32(nonce.encode()) % 2**30 + 2**30


def _dm_content(panel: Panel, nonce: str) -> dict[str, Any]:
    return render.notifying(panel) or render.message(panel, None, _component_id(nonce))


def _is_post_of(message: discord.Message, panel: Panel, nonce: str) -> bool:
    """Return True if a message is the post of this panel with this nonce.

    A layout carries an id made from its nonce. A classic message can be known only by its text.
    """
    if message.content:
        return message.content == (render.notifying(panel) or {}).get("content")
    return _component_id(nonce) in [getattr(part, "id", None) for part in message.components]


class DiscordChat(Chat):
    platform = "discord"
    deletes = True
    grace = GRACE
    how_to_upload = "attaches a file to /gab packs"
    who_moderates = "anyone with Manage Messages or Manage Server"
    gives_roles = True

    def __init__(self, client: discord.Client, resources: Resources, time: Timekeeper) -> None:
        self._client, self._people = client, resources.store.people
        self.reads_chat = client.intents.message_content
        self._call = Calls(resources.metrics)
        self._readers = Readers(client, self._call, time)
        self._members = Members(client, self._call, time)
        self.pictures, self.replies = Pictures(), Replies(time, resources.metrics)
        self._courtesies, self._queue_for_dms = Budget(time, *_COURTESY_DMS), asyncio.Lock()
        self._dm_reads = Budget(time, *_COURTESY_DMS)

    @cached_property
    def _dm_channels(self) -> DmChannels:
        """The cache of DM channels, made on first use because it needs the application's id.

        That id is known only after logging in.
        """
        bot = str(self._client.application_id)
        return DmChannels(self._people, self.platform, bot, self._open_dm)

    async def _open_dm(self, person: str) -> str:
        async with self._call("create DM"):
            return str((await self._client.create_dm(discord.Object(int(person)))).id)

    async def _dm_with(self, person: str) -> discord.PartialMessageable:
        channel = int(await self._dm_channels.of(person))
        return self._client.get_partial_messageable(channel, type=discord.ChannelType.private)

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(place.channel))

    def _message(self, place: Place, message: str) -> discord.PartialMessage:
        return self._channel(place).get_partial_message(int(message))

    async def find(self, place: Place, panel: Panel, nonce: str, since: float) -> list[str]:
        """Search the channel's history for an earlier post of this panel, and return the ids.

        Nothing is searched while Discord still remembers the nonce. History does not show nonces,
        so a post is recognised by the component id made from its nonce, or by its text.
        """
        if not 0 < since < discord.utils.utcnow().timestamp() - _NONCE_LASTS:
            return []
        after = datetime.fromtimestamp(since - _CLOCK_SKEW_SECONDS, UTC)
        with suppress(RefusedError):  # It may be able to post, and not to read.
            async with self._call("read history"):
                return [
                    str(message.id)
                    async for message in self._channel(place).history(after=after)
                    if message.author == self._client.user and _is_post_of(message, panel, nonce)
                ]
        return []

    async def _send(
        self, call: str, panel: Panel, send: Callable[[Picture | None], Awaitable[discord.Message]]
    ) -> str:
        """Send a panel with its picture, and return the message's id.

        A channel may not allow files, so after a refusal the panel is sent without the picture.
        """
        if picture := await self.pictures.of(panel):
            with suppress(RefusedError):
                async with self._call(call):
                    return str((await send(picture)).id)
        async with self._call(call):
            return str((await send(None)).id)

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        def send(picture: Picture | None) -> Awaitable[discord.Message]:
            classic = render.notifying(panel) if panel.pings else None
            content = classic or render.message(panel, picture, _component_id(nonce))
            return self._channel(place).send(nonce=nonce, **content)

        return await self._send("create message", panel, send)

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        def send(picture: Picture | None) -> Awaitable[discord.Message]:
            # A classic message can be edited into a layout, but a layout can never go back.
            return self._message(place, message).edit(**render.edit(panel, picture))

        try:
            await self._send("edit message", panel, send)
        except MessageLostError as error:
            if error.code != str(THREAD_ARCHIVED):
                raise
            await self._reopen_thread(place, error)
            await self._send("edit message", panel, send)

    async def _reopen_thread(self, place: Place, refusal: MessageLostError) -> None:
        try:
            async with self._call("reopen thread"):
                await self._client.http.edit_channel(int(place.channel), archived=False)
        except RefusedError:
            raise refusal from None

    async def delete(self, place: Place, message: str) -> None:
        async with self._call("delete message"):
            await self._message(place, message).delete()

    async def open_thread(self, place: Place, card: Panel, nonce: str) -> tuple[Place, str] | None:
        if isinstance(self._client.get_channel(int(place.channel)), discord.Thread):
            return None
        message = await self.post(place, card, nonce)
        body: Any = {"name": fit(card.title, 100), "auto_archive_duration": _THREAD_MINUTES}
        try:
            async with self._call("start thread"):
                thread = await self._client.http.start_thread_with_message(
                    place.channel, message, **body
                )
        except ChatError as error:
            with suppress(ChatError):
                await self.delete(place, message)
            denied = isinstance(error, RefusedError)
            raise NoThreadError(NO_THREADS if denied else "Discord would not start one.") from None
        return Place(place.community, str(thread["id"]), place.name), message

    def table_closed(self, place: Place) -> None:
        self.replies.forget_channel(int(place.channel))

    async def wait_for_a_lull(self, person: str, is_wanted: Callable[[], bool]) -> None:
        """Wait for a turn to send a DM. One that is no longer wanted holds up none behind it."""
        async with self._queue_for_dms:
            if is_wanted():
                await self._courtesies.wait()

    async def whisper(self, person: str, panel: Panel, nonce: str = "") -> str:
        channel = await self._dm_with(person)
        content = drawn(lambda one: _dm_content(one, nonce), panel)
        async with self._call("send DM"):
            return str((await channel.send(nonce=nonce or secrets.token_hex(8), **content)).id)

    async def dm_channel(self, person: str) -> str:
        return await self._dm_channels.of(person)

    async def why_not_postable(self, place: Place) -> str:
        channel = self._client.get_channel(int(place.channel))
        if not isinstance(channel, discord.abc.GuildChannel):
            return ""
        allowed = channel.permissions_for(channel.guild.me)
        return "" if allowed.view_channel and allowed.send_messages else CANNOT_POST

    async def read_dms(self, person: str, since: float) -> list[DirectMessage]:
        await self._dm_reads.wait()
        channel, after = await self._dm_with(person), datetime.fromtimestamp(since, UTC)
        async with self._call("read DMs"):
            return [
                direct_message(message)
                async for message in channel.history(after=after, limit=MOST_DMS_READ_BACK)
                if not (message.author.bot or message.is_system())
            ]

    async def is_open(self, place: Place) -> bool:
        return self._readers.is_open(place)

    async def parent_of(self, place: Place) -> str:
        return await self._readers.parent_of(place)

    async def can_read(self, place: Place, person: str) -> bool | None:
        return await self._readers.can_read(place, person)

    async def is_shut_out(self, place: Place, person: str) -> bool:
        is_known = self._client.get_channel(int(place.channel)) is not None
        return is_known and await super().is_shut_out(place, person)

    async def find_member(self, community: str, person: str) -> Person | None:
        return await self._members.find(community, person)

    async def admins(self, community: str) -> list[str]:
        """Return the server's owner. Listing anyone else would need a privileged intent."""
        return self._members.owner_of(community)

    async def why_not_givable(self, community: str, role: str) -> str:
        return self._members.why_not_givable(community, role)

    async def set_role(self, community: str, person: str, role: str, *, held: bool) -> None:
        await self._members.set_role(community, person, role, held=held)

    async def confirms_removal(self, community: str) -> bool:
        """Return True if both the gateway and the API say that the bot has left a server.

        The gateway lists unavailable servers too, so an outage does not look like a removal.
        """
        guild = int(community.partition(":")[2])
        if not self._client.is_ready() or self._client.get_guild(guild):
            return False
        async with self._call("list servers"):
            following = await self._client.http.get_guilds(1, after=guild - 1, with_counts=False)
        return str(guild) not in [str(one["id"]) for one in following]

    async def why_not_pingable(self, place: Place, role: str) -> str:
        channel = self._client.get_channel(int(place.channel))
        if not isinstance(channel, discord.abc.GuildChannel):
            return "I cannot see that channel, so I cannot ping anyone in it."
        found = channel.guild.get_role(int(role))
        if found is None or found.is_default():
            return "I cannot ping that. Pick one of the server's roles, or leave it empty."
        if found.mentionable or channel.permissions_for(channel.guild.me).mention_everyone:
            return ""
        return (
            "That role cannot be mentioned, so nobody would be pinged. In Server Settings, Roles, "
            "switch on “Allow anyone to @mention this role”, or give me Mention Everyone."
        )

    def channel_of(self, place: Place) -> Place:
        thread = self._client.get_channel(int(place.channel or 0))
        if isinstance(thread, discord.Thread):
            return Place(place.community, str(thread.parent_id))
        return place

    async def set_event(self, place: Place, start: float, title: str) -> None:
        channel = self._client.get_channel(int(place.channel))
        if not isinstance(channel, discord.abc.GuildChannel):
            return
        if not (guild := channel.guild).me.guild_permissions.create_events:
            return
        name, description = fit(title, 100), f"Word games in {channel.mention}."
        async with self._call("set event"):
            ours = [
                event
                for event in await guild.fetch_scheduled_events(with_counts=False)
                if event.description == description and event.start_time.timestamp() == start
            ]
            for event in ours:
                if event.name != name:
                    await event.delete()
            if name and name not in [event.name for event in ours]:
                await guild.create_scheduled_event(
                    name=name,
                    start_time=datetime.fromtimestamp(start, UTC),
                    end_time=datetime.fromtimestamp(start + _EVENT_LASTS, UTC),
                    entity_type=discord.EntityType.external,
                    privacy_level=discord.PrivacyLevel.guild_only,
                    location=fit(f"#{channel.name}", 100),
                    description=description,
                )

    def message_in(self, link: str, place: Place) -> str | None:
        found = _LINK.fullmatch(link)
        return found[2] if found and found[1] == place.channel else None

    async def offer_thumbs(self, place: Place, message: str, thumbs: Sequence[str]) -> None:
        for emoji in (emoji for emoji, way in _THUMBS.items() if way in thumbs):
            async with self._call("add reaction"):
                await self._message(place, message).add_reaction(emoji)

    async def read_thumbs(self, place: Place, message: str) -> dict[str, list[str]]:
        held: dict[str, list[str]] = {}
        async with self._call("read reactions"):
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
