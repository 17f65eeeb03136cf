"""Resuming a platform's saved games without keeping anyone waiting for the rest."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import islice

from bot.coordinator.context import PlatformContext
from bot.faults import log
from bot.games.catalogue import BUILT_IN, GAMES
from bot.ports.communities import Setup
from bot.ports.store import SavedGame, StoreError
from bot.retry import retry_delay

_BATCH = 100


class SavedGames:
    """Resumes a platform's saved games, starting with any community that is heard from."""

    def __init__(
        self, context: PlatformContext, resume: Callable[[SavedGame, Setup], Awaitable[None]]
    ) -> None:
        self._context, self._resume = context, resume
        self.waiting: dict[str, list[SavedGame]] = {}
        """The saved games that are yet to be resumed, by community."""
        self._turn, self._done = asyncio.Lock(), asyncio.Event()

    async def read(self) -> list[SavedGame]:
        games = await self._context.store.saved_games(self._context.chat.platform)
        # A plug-in's game that was left alone yields to any that has taken its channel since.
        games.sort(key=lambda saved: GAMES.get(saved.game) not in BUILT_IN)
        return [saved for saved in games if self._context.partition.owns(saved.place.community)]

    async def start(self, then: Callable[[], None]) -> None:
        for saved in await self.read():
            self.waiting.setdefault(saved.place.community, []).append(saved)
        if len(self.waiting) > _BATCH:
            self._context.time.spawn(self._resume_all(then))
        else:
            await self._resume_these(list(self.waiting))
            then()

    async def until_resumed(self, community: str | None = None) -> None:
        """Wait until a community's games are resumed, or every game if no community is given."""
        if community in self.waiting:
            await self._resume_these([community])
        elif community is None and self.waiting:
            await self._done.wait()

    async def _resume_all(self, then: Callable[[], None]) -> None:
        failures = 0
        while self.waiting and not self._context.closing:
            try:
                await self._resume_these(list(islice(self.waiting, _BATCH)))
            except StoreError as error:
                log.error("Some games are yet to be resumed: %s", error)
                await self._context.time.sleep(retry_delay(failures := failures + 1))
        self._done.set()
        if not self._context.closing:
            then()

    async def _resume_these(self, communities: list[str]) -> None:
        setups = await self._context.store.communities.setups(communities, with_seen=True)
        for community in communities:
            async with self._turn:
                # Its setup cannot have changed, since each of its events waits for this.
                games = [] if self._context.closing else self.waiting.get(community, [])
                while games:
                    await self._resume(games[0], setups[community])
                    del games[0]  # If the store fails, only the rest are tried again.
                    await asyncio.sleep(0)
                self.waiting.pop(community, None)
