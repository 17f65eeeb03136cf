"""Looking up Slack users and caching their profiles, since events carry only an id."""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from adapters.slack.api import SlackApi
from bot.ports.chat import ChatError
from bot.ports.events import Person
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_FRESH_FOR = 15 * 60
_TIMEOUT = 0.5
"""Seconds to wait for a user's profile.

A form has to open within 3 seconds, so a slow look-up is left to finish by itself.
"""
_WORTH_LISTING = 20
"""The most people to look up one by one. For more, listing the whole workspace is cheaper."""
_LISTING_TIMEOUT = 10


class Profile(NamedTuple):
    name: str
    moderator: bool
    guest: bool
    bot: bool
    is_deactivated: bool
    zone: str
    read_at: float


class People:
    def __init__(self, api: SlackApi, time: Timekeeper, team: str, me: str) -> None:
        self._api, self._time, self._team, self._me = api, time, team, me
        self._known: Recent[Profile] = Recent()
        self._asking: dict[str, asyncio.Task[None]] = {}
        self._members: set[str] = set()
        """The workspace's full members, as last listed."""
        self._admins: list[str] = []
        self._listed_at = 0.0
        self._listing: asyncio.Task[None] | None = None

    async def person(self, user: str, handle: str = "") -> Person:
        """Return a user as a `Person`, who is unknown and a guest if Slack is slow to answer."""
        profile = await self._profile(user)
        if profile is None:
            return Person(user, handle, guest=True, is_unknown=True)
        return Person(user, profile.name, profile.moderator, guest=profile.guest, zone=profile.zone)

    async def find_out(self, user: str) -> Person | None:
        """Look a user up, however long it takes, and return None if Slack will not say."""
        if user not in self._known:
            await self._look_up(user)
        return await self.person(user) if user in self._known else None

    async def find_member(self, user: str) -> Person | None:
        """Look a user up, and return None if their account is deactivated."""
        known = self._known.get(user)
        is_stale = known is None or self._time.now() > known.read_at + _FRESH_FOR
        if is_stale and self._api.has_room("users.info"):
            await self._look_up(user)
        if (known := self._known.get(user)) is None:
            return Person(user, is_unknown=True)
        return None if known.is_deactivated else await self.person(user)

    async def admins(self) -> list[str]:
        await self._list_members()
        return self._admins

    async def are_all_members(self, users: Collection[str]) -> bool:
        """Return True if Slack confirms that none of these people is a guest or an outsider."""
        doubtful = {user for user in users if not self._is_fresh_member(user)}
        if len(doubtful) > _WORTH_LISTING:
            await self._list_members()
            doubtful = {user for user in doubtful if not self._is_fresh_member(user)}
        if len(doubtful) > _WORTH_LISTING:
            return False
        for user in doubtful:
            await self._look_up(user)
            if not self._is_fresh_member(user):
                return False
        return True

    def _is_fresh_member(self, user: str) -> bool:
        since = self._time.now() - _FRESH_FOR
        if (known := self._known.get(user)) and known.read_at > since:
            return not known.guest
        return user in self._members and self._listed_at > since

    async def _list_members(self) -> None:
        """Refresh the list of the workspace's full members, if it is stale.

        A large workspace takes minutes, so a slow listing is left to finish by itself.
        """

        async def read() -> None:
            with suppress(ChatError):
                everyone = await self._api.every("users.list", "members")
                self._members = {one["id"] for one in everyone if not self._is_guest(one)}
                self._admins = [one["id"] for one in everyone if self._is_admin(one)]
                self._listed_at = self._time.now()

        is_stale = self._time.now() > self._listed_at + _FRESH_FOR
        if is_stale and (self._listing is None or self._listing.done()):
            self._listing = self._time.spawn(read())
        if self._listing:
            await self._time.wait_for(self._listing, _LISTING_TIMEOUT)

    def changed(self, found: Mapping[str, Any]) -> None:
        """Update the cache from the user in a `user_change` event."""
        self._members.discard(found["id"])
        if found["id"] in self._known:
            self._cache_profile(found["id"], found)

    async def is_bot(self, user: str) -> bool:
        if user in (self._me, "USLACKBOT"):
            return True
        profile = await self._profile(user)
        return bool(profile and profile.bot)

    async def _profile(self, user: str) -> Profile | None:
        known = self._known.get(user)
        fresh = known and self._time.now() < known.read_at + _FRESH_FOR
        if not fresh and user not in self._asking:
            self._asking[user] = self._time.spawn(self._look_up(user))
            self._asking[user].add_done_callback(lambda _: self._asking.pop(user))
        if known is None:
            await asyncio.wait([self._asking[user]], timeout=_TIMEOUT)
        return self._known.get(user)

    async def _look_up(self, user: str) -> None:
        with suppress(ChatError):
            self._cache_profile(user, (await self._api.call("users.info", user=user))["user"])

    def _is_in_workspace(self, found: Mapping[str, Any]) -> bool:
        """Return True if a user belongs to this workspace.

        On Enterprise Grid, a member's team_id can be another workspace or the organisation.
        """
        teams = found.get("enterprise_user", {}).get("teams", ())
        return self._team in (found.get("team_id", self._team), *teams)

    def _is_guest(self, found: Mapping[str, Any]) -> bool:
        return not self._is_in_workspace(found) or bool(found.get("is_restricted"))

    def _is_admin(self, found: Mapping[str, Any]) -> bool:
        accounts = found, found.get("enterprise_user", {})
        has_rank = any(one.get(role) for one in accounts for role in ("is_admin", "is_owner"))
        # An outsider may be an admin of their own workspace, which makes them none here.
        return has_rank and self._is_in_workspace(found) and not found.get("deleted")

    def _cache_profile(self, user: str, found: Mapping[str, Any]) -> None:
        names = found.get("profile", {})
        self._known[user] = Profile(
            name=names.get("display_name") or names.get("real_name") or found.get("name", ""),
            moderator=self._is_admin(found),
            guest=self._is_guest(found),
            bot=bool(found.get("is_bot")),
            is_deactivated=bool(found.get("deleted")),
            zone=found.get("tz") or "",
            read_at=self._time.now(),
        )
