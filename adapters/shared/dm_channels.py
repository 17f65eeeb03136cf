"""Remembering each person's DM channel, since the platforms limit how fast one can be opened."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.ports.store import People, StoreError
from bot.recent import Recent


class DmChannels:
    def __init__(
        self, people: People, platform: str, bot: str, open_one: Callable[[str], Awaitable[str]]
    ) -> None:
        self._people, self._platform, self._bot, self._open = people, platform, bot, open_one
        self._known: Recent[str] = Recent()

    async def known(self, person: str) -> str | None:
        """Return a person's DM channel if it is cached or stored, without asking the platform."""
        if person not in self._known:
            with suppress(StoreError):
                if stored := await self._people.dm_channel(self._platform, person, self._bot):
                    self._known[person] = stored
        return self._known.get(person)

    async def of(self, person: str) -> str:
        if not (channel := await self.known(person)):
            await self.note(person, channel := await self._open(person))
        return channel

    async def note(self, person: str, channel: str) -> None:
        if self._known.get(person) != channel:
            self._known[person] = channel
            with suppress(StoreError):  # It can be opened again.
                await self._people.save_dm_channel(self._platform, person, self._bot, channel)
