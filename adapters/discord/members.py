"""Looking up a server's members and giving them a role, with no privileged intent."""

from contextlib import suppress

import discord

from adapters.discord.access import is_moderator
from adapters.discord.errors import Calls
from bot.ports.chat import ChatError
from bot.ports.events import Person
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_FRESH_FOR = 60
"""Seconds for which Discord's answer about a member is cached."""
_REASON = "Gabfest's season champion"


def person_of(user: discord.User | discord.Member, permissions: discord.Permissions) -> Person:
    roles = tuple(str(role.id) for role in getattr(user, "roles", ()) if role)
    return Person(str(user.id), user.display_name, is_moderator(permissions), roles)


def _guild_id(community: str) -> int:
    return int(community.partition(":")[2])


class Members:
    def __init__(self, client: discord.Client, call: Calls, time: Timekeeper) -> None:
        self._client, self._call, self._time = client, call, time
        self._found: Recent[tuple[Person | None, float]] = Recent()

    async def find(self, community: str, person: str) -> Person | None:
        found, asked_at = self._found.get((community, person), (None, None))
        if asked_at is None or self._time.now() > asked_at + _FRESH_FOR:
            found = Person(person, is_unknown=True)
            if guild := self._client.get_guild(_guild_id(community)):
                with suppress(ChatError):
                    found = await self._fetch(guild, person)
            self._found[community, person] = found, self._time.now()
        return found

    async def _fetch(self, guild: discord.Guild, person: str) -> Person | None:
        async with self._call("get member"):
            with suppress(discord.NotFound):
                member = await guild.fetch_member(int(person))
                return person_of(member, member.guild_permissions)
        return None

    def owner_of(self, community: str) -> list[str]:
        guild = self._client.get_guild(_guild_id(community))
        return [str(guild.owner_id)] if guild and guild.owner_id else []

    def why_not_givable(self, community: str, role_id: str) -> str:
        guild = self._client.get_guild(_guild_id(community))
        role = guild.get_role(int(role_id)) if guild else None
        if guild is None or role is None or role.is_default() or role.managed:
            return "I cannot give that role. Make one for the champion in Server Settings, Roles."
        opens_channels = any(one.overwrites_for(role).pair()[0].value for one in guild.channels)
        if opens_channels or not role.permissions <= guild.default_role.permissions:
            return "That role has permissions that others lack. Pick one that is only a badge."
        if not guild.me.guild_permissions.manage_roles:
            return (
                "To give a role I need Manage Roles. In Server Settings, Roles, switch it on for "
                "my role, and then try again."
            )
        if role >= guild.me.top_role:
            return "That role is above mine. In Server Settings, Roles, drag it below my role."
        return ""

    async def set_role(self, community: str, person: str, role: str, *, held: bool) -> None:
        change = self._client.http.add_role if held else self._client.http.remove_role
        self._found.pop((community, person), None)
        async with self._call("set role"):
            with suppress(discord.NotFound):
                await change(_guild_id(community), person, role, reason=_REASON)
