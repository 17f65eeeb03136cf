"""Who can read a Slack channel. Whatever Slack will not say counts as the more private answer."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from adapters.slack.api import SlackApi
from adapters.slack.people import People
from bot.ports.chat import ChatError
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_FRESH_FOR = 10
"""Seconds for which Slack's answer about a channel is cached."""
_STAYS_OPEN_FOR = 5 * 60
"""Seconds for which a public channel is taken to be public still, for those who play in it."""


class Readers:
    def __init__(self, api: SlackApi, people: People, time: Timekeeper) -> None:
        self._api, self._people, self._time = api, people, time
        self._open: Recent[tuple[bool, float]] = Recent()
        self._members: Recent[tuple[frozenset[str], float]] = Recent()

    async def _channel_info(self, channel: str) -> Mapping[str, Any]:
        answer = await self._api.call("conversations.info", channel=channel)
        found: Mapping[str, Any] = answer["channel"]
        return found

    async def _read_members(self, channel: str) -> frozenset[str]:
        found = frozenset(
            await self._api.every("conversations.members", "members", channel=channel)
        )
        self._members[channel] = found, self._time.now()
        return found

    async def is_open(self, channel: str) -> bool:
        is_open, asked_at = self._open.get(channel, (False, None))
        if asked_at is None or self._time.now() > asked_at + _FRESH_FOR:
            is_open = False
            with suppress(ChatError):
                is_open = (await self._channel_info(channel)).get("is_private") is False
            self._open[channel] = is_open, self._time.now()
        return is_open

    async def has_only_members(self, channel: str) -> bool:
        """Return True if everyone in a channel is a full member of the workspace.

        Slack is asked each time, because a post would reach a guest who has only just joined.
        """
        with suppress(ChatError):
            about = await self._channel_info(channel)
            if not (about.get("is_ext_shared") or about.get("is_pending_ext_shared")):
                return await self._people.are_all_members(await self._read_members(channel))
        return False

    async def can_read(self, channel: str, person: str) -> bool | None:
        if await self.is_open(channel) and await self._people.are_all_members([person]):
            return True
        members, asked_at = self._members.get(channel, (frozenset(), None))
        try:
            if asked_at is None or self._time.now() > asked_at + _FRESH_FOR:
                members = await self._read_members(channel)
        except ChatError:
            return None
        return person in members

    async def is_shut_out(self, channel: str, person: str) -> bool:
        """Return True if a person is known not to be in a channel. It never waits for a limit."""
        was_open, asked_at = self._open.get(channel, (False, 0))
        if was_open and self._time.now() < asked_at + _STAYS_OPEN_FOR:
            return False
        if all(map(self._api.has_room, ("conversations.info", "conversations.members"))):
            return await self.can_read(channel, person) is False
        return channel in self._members and person not in self._members[channel][0]
