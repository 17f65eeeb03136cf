"""What the program needs from a platform in order to serve it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Protocol

from bot.faults import log

ACK_WITHIN = 1.5
"""Both platforms allow 3 s. A reply that is not ready by now is sent after a bare ack."""


class StartupError(Exception):
    """The platform will never let us in as things are. One line, with the cause and the fix."""


class Service(Protocol):
    async def serve(self) -> None:
        """Run until `close`, riding out outages."""

    async def close(self) -> None: ...


async def keep_trying(
    platform: str, connect: Callable[[], Awaitable[None]], unreachable: tuple[type[Exception], ...]
) -> None:
    """Wait out an outage at start-up, so that it stops no other platform."""
    wait = 1
    while True:
        try:
            return await connect()
        except unreachable as error:
            log.warning(
                "Cannot reach %s (%s). Retrying in %d s.", platform, type(error).__name__, wait
            )
            await asyncio.sleep(wait)
            wait = min(2 * wait, 60)


class Recent:
    """Remembers the latest event ids, since a platform may deliver an event more than once."""

    def __init__(self, most: int = 5000) -> None:
        self._most = most
        self._ids: OrderedDict[Hashable, None] = OrderedDict()

    def is_repeat(self, event_id: Hashable) -> bool:
        if event_id in self._ids:
            return True
        self._ids[event_id] = None
        if len(self._ids) > self._most:
            self._ids.popitem(last=False)
        return False
