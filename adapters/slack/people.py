"""Who a Slack user is. Events carry only an id, so this looks them up and remembers."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from adapters.slack.api import SlackApi
from bot.ports.chat import ChatError
from bot.ports.events import Person
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_FRESH_FOR = 15 * 60
_TIMEOUT = 0.5
"""A form has to open within 3 s, so a slow look-up is left to finish by itself."""


class Profile(NamedTuple):
    name: str
    moderator: bool
    guest: bool
    bot: bool
    zone: str
    read_at: float


class People:
    def __init__(self, api: SlackApi, time: Timekeeper, team: str, me: str) -> None:
        self._api, self._time, self._team, self._me = api, time, team, me
        self._known: Recent[Profile] = Recent()
        self._asking: dict[str, asyncio.Task[None]] = {}

    async def person(self, user: str, handle: str = "") -> Person:
        profile = await self._profile(user)
        if profile is None:
            return Person(user, handle, guest=True)
        return Person(user, profile.name, profile.moderator, guest=profile.guest, zone=profile.zone)

    def changed(self, found: Mapping[str, Any]) -> None:
        if found["id"] in self._known:
            self._note(found["id"], found)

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
        if known is None:
            await asyncio.wait([self._asking[user]], timeout=_TIMEOUT)
        return self._known.get(user)

    async def _look_up(self, user: str) -> None:
        try:
            with suppress(ChatError):
                self._note(user, (await self._api.call("users.info", user=user))["user"])
        finally:
            del self._asking[user]

    def _note(self, user: str, found: Mapping[str, Any]) -> None:
        names, grid = found.get("profile", {}), found.get("enterprise_user", {})
        # A guest may be an admin of their own workspace, which makes them none here. On Grid, a
        # member's team_id can be another workspace or the organisation.
        ours = self._team in (found.get("team_id", self._team), *grid.get("teams", ()))
        admin = any(one.get(role) for one in (found, grid) for role in ("is_admin", "is_owner"))
        self._known[user] = Profile(
            name=names.get("display_name") or names.get("real_name") or found.get("name", ""),
            moderator=ours and admin,
            guest=not ours or bool(found.get("is_restricted")),
            bot=bool(found.get("is_bot")),
            zone=found.get("tz") or "",
            read_at=self._time.now(),
        )
