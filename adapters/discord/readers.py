"""Who can read a Discord channel."""

import discord

from adapters.discord.errors import Calls
from bot.ports.chat import ChatError
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_NOT_A_MEMBER = ("10007", "10013")
_ROLES_FRESH_FOR = 10


class Readers:
    def __init__(self, client: discord.Client, call: Calls, time: Timekeeper) -> None:
        self._client, self._call, self._time = client, call, time
        self._members: Recent[tuple[discord.Member, float]] = Recent()

    async def _channel(self, place: Place) -> object:
        """Find a channel or thread. An archived thread is not in discord.py's cache."""
        if cached := self._client.get_channel(int(place.channel)):
            return cached
        async with self._call("get channel"):
            return await self._client.fetch_channel(int(place.channel))

    async def parent_of(self, place: Place) -> str:
        channel = await self._channel(place)
        if isinstance(channel, discord.Thread) and not channel.is_private():
            return str(channel.parent_id)
        return place.channel

    def is_open(self, place: Place) -> bool:
        """Return True if every member can read a channel. For a thread, pass its parent."""
        channel = self._client.get_channel(int(place.channel))
        if not isinstance(channel, discord.abc.GuildChannel) or _is_age_restricted(channel):
            return False
        everyone = channel.permissions_for(channel.guild.default_role)
        # A role or a person can be shut out of a channel that is open to everyone else.
        shut_out = any(
            False in (one.view_channel, one.read_message_history)
            for one in channel.overwrites.values()
        )
        return everyone.view_channel and everyone.read_message_history and not shut_out

    async def can_read(self, place: Place, person: str) -> bool | None:
        try:
            found = await self._channel(place)
            channel = found.parent if isinstance(found, discord.Thread) else found
            if not isinstance(channel, discord.abc.GuildChannel):
                return None
            allowed = channel.permissions_for(await self._member(channel.guild, person))
            if not allowed.view_channel:
                return False
            if (
                isinstance(found, discord.Thread)
                and found.is_private()
                and not allowed.manage_threads
            ):
                async with self._call("get thread member"):
                    await found.fetch_member(int(person))
        except ChatError as error:
            return False if error.code in _NOT_A_MEMBER else None
        return None if _is_age_restricted(channel) else True  # Discord tells nobody's age.

    async def _member(self, guild: discord.Guild, person: str) -> discord.Member:
        member, read_at = self._members.get((guild.id, person), (None, 0))
        if member is None or self._time.now() > read_at + _ROLES_FRESH_FOR:
            async with self._call("get member"):
                member = await guild.fetch_member(int(person))
            self._members[guild.id, person] = member, self._time.now()
        return member


def _is_age_restricted(channel: discord.abc.GuildChannel) -> bool:
    return bool(getattr(channel, "nsfw", False))
