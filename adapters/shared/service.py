"""What the program needs from a platform in order to serve it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol, TypeVar

from bot.faults import log
from bot.ports.metrics import Metrics
from bot.ports.store import Claim, Claims, StoreError
from bot.retry import retry_delay

T = TypeVar("T")

WIND_DOWN = 2
"""Seconds that replies and messages on their way get, once the games are saved."""


class StartupError(Exception):
    """The platform will never let us in as things are. One line, with the cause and the fix."""


class Finding(NamedTuple):
    """One line of `gabfest doctor`. One that is not well says how to mend it."""

    well: bool
    text: str


class Service(Protocol):
    async def serve(self) -> None:
        """Run until `close`, riding out outages."""

    async def close(self) -> None: ...


async def wait_for_claims(claims: Claims, wanted: Sequence[Claim], metrics: Metrics) -> None:
    """In a rolling deploy the new process starts before the old one stops."""
    if await claims.take(wanted):
        return
    named = ", ".join(map(str, wanted))
    log.warning("Another process is serving %s. This one takes over when it stops.", named)
    metrics.standing_by(wanted[0].platform, waiting=True)
    while True:
        await asyncio.sleep(retry_delay(1, longest=0.8))
        with suppress(StoreError):
            if await claims.take(wanted):
                metrics.standing_by(wanted[0].platform, waiting=False)
                return


async def keep_trying(
    platform: str, connect: Callable[[], Awaitable[T]], unreachable: tuple[type[Exception], ...]
) -> T:
    """Wait out an outage at start-up, so that it stops no other platform."""
    failures = 0
    while True:
        try:
            return await connect()
        except unreachable as error:
            wait = retry_delay(failures := failures + 1)
            log.warning(
                "Cannot reach %s (%s). Retrying in %.0f s.", platform, type(error).__name__, wait
            )
            await asyncio.sleep(wait)
