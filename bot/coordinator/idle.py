"""Putting off work that nobody is waiting for, while a flood of events is being handled."""

import asyncio
from collections.abc import Callable
from time import monotonic

from bot.ports.timekeeper import Timekeeper

_LONGEST_WAIT = 5
_TURNS, _QUIET_TURNS_TAKE = 4, 0.005
"""The event loop has caught up when this many of its turns take less than this many seconds."""


class IdleCallbacks:
    """Runs callbacks once the event loop has caught up, or after a few seconds if it has not."""

    def __init__(self, time: Timekeeper) -> None:
        self._time = time
        self._callbacks: dict[Callable[[], None], None] = {}

    def add(self, callback: Callable[[], None]) -> None:
        """Run a callback when the event loop is next idle, and only once if it is added twice."""
        if not self._callbacks:
            self._time.spawn(self._run())
        self._callbacks[callback] = None

    async def _run(self) -> None:
        give_up_at = monotonic() + _LONGEST_WAIT
        while (began := monotonic()) < give_up_at:
            for _ in range(_TURNS):
                await asyncio.sleep(0)
            if monotonic() - began < _QUIET_TURNS_TAKE:
                break
        callbacks, self._callbacks = self._callbacks, {}
        for callback in callbacks:
            callback()
