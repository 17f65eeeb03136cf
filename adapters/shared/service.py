"""What the program needs from a platform in order to serve it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from bot.faults import log

T = TypeVar("T")

WIND_DOWN = 2
"""Seconds that replies and messages on their way get, once the games are saved."""


class StartupError(Exception):
    """The platform will never let us in as things are. One line, with the cause and the fix."""


class Service(Protocol):
    async def serve(self) -> None:
        """Run until `close`, riding out outages."""

    async def close(self) -> None: ...


async def keep_trying(
    platform: str, connect: Callable[[], Awaitable[T]], unreachable: tuple[type[Exception], ...]
) -> T:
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
