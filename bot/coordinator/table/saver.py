"""Saves one game, a version at a time, and tells those who wait on it how that went."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.faults import log, log_fault
from bot.messages.refusal import Refusal
from bot.ports.store import StoreError
from bot.ports.timekeeper import Timekeeper


class Saver:
    """Changes made during one write share the next, so a burst of votes costs two writes."""

    def __init__(
        self, time: Timekeeper, write: Callable[[], Awaitable[None]], failed: Callable[[], None]
    ) -> None:
        self._time, self._write, self._failed = time, write, failed
        self._writing: asyncio.Future[bool] | None = None
        self._next: asyncio.Future[bool] | None = None

    def save_soon(self) -> None:
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            if self._writing is None:
                self._time.spawn(self._run())

    async def saved(self) -> None:
        """Return once every change so far is on disk."""
        outcome = self._next or self._writing
        if outcome and not await asyncio.shield(outcome):
            text = "I could not save that, so it does not count yet. Try again in a moment."
            raise Refusal("not_saved", text)

    async def _run(self) -> None:
        while self._next:
            self._writing, self._next = self._next, None
            try:
                await self._write()
            except Exception as error:
                if isinstance(error, StoreError):
                    log.error("A game was not saved: %s", error)
                else:
                    log_fault("saving a game", error)
                # Later changes were built on the lost one, so they go with it.
                for outcome in filter(None, (self._writing, self._next)):
                    outcome.set_result(False)
                self._next = None
                self._failed()
            else:
                self._writing.set_result(True)
        self._writing = None
