"""Who a Slack user is. Events carry only an id, so this looks them up and remembers."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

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
    bot: bool
    read_at: float


class People:
    def __init__(self, api: SlackApi, time: Timekeeper, team: str, me: str) -> None:
        self._api, self._time, self._team, self._me = api, time, team, me
        self._known: Recent[Profile] = Recent()
        self._asking: dict[str, asyncio.Task[None]] = {}

    async def person(self, user: str, handle: str = "") -> Person:
        profile = await self._profile(user)
        return Person(user, profile.name, profile.moderator) if profile else Person(user, handle)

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
                found = (await self._api.call("users.info", user=user))["user"]
                names = found.get("profile", {})
                # A guest may be an admin of their own workspace, which makes them none here.
                ours = found.get("team_id", self._team) == self._team
                self._known[user] = Profile(
                    name=names.get("display_name")
                    or names.get("real_name")
                    or found.get("name", ""),
                    moderator=ours and bool(found.get("is_admin") or found.get("is_owner")),
                    bot=bool(found.get("is_bot")),
                    read_at=self._time.now(),
                )
        finally:
            del self._asking[user]
