"""What the program needs from a platform in order to serve it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from bot.faults import log
from bot.ports.metrics import Metrics
from bot.ports.store import Claim, Claims, StoreError
from bot.retry import retry_delay

T = TypeVar("T")

GRACE = 1.5
"""Seconds that a move may take to arrive, and still count from when it was sent."""
ACK_WITHIN = 1.5
"""Seconds to wait for a reply before sending a bare acknowledgement, which the reply follows.

Both platforms allow 3 seconds.
"""
OFFLINE_LIMIT = 30.0
"""Seconds for which a library may try to reconnect in its own way."""
MOST_DMS_READ_BACK = 500
"""The most DMs that are read back for each person after an outage, counting the bot's own."""
WIND_DOWN = 2
"""Seconds that unsent replies and messages get at shutdown, once the games are saved."""


class StartupError(Exception):
    """The bot cannot connect to a platform until its host changes something.

    The message is one line, with the cause and the fix.
    """


class Finding(NamedTuple):
    """One line of the report from `gabfest doctor`.

    A "note" is not a fault. A "FIX" is a fault, and its text says how to mend it.
    """

    verdict: Literal["ok", "note", "FIX"]
    text: str


class Service(Protocol):
    async def serve(self) -> None:
        """Serve the platform until `close` is called, reconnecting after any outage."""

    async def close(self) -> None: ...


async def wait_for_claims(claims: Claims, wanted: Sequence[Claim], metrics: Metrics) -> None:
    """Take the wanted claims, waiting for as long as another process holds any of them.

    In a rolling deploy the new process starts before the old one stops.
    """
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
    platform: str,
    connect: Callable[[], Awaitable[T]],
    passes: Callable[[Exception], bool],
    cause_of: Callable[[Exception], str] = str,
) -> T:
    """Call `connect` until it succeeds, retrying each error that `passes` says is temporary.

    An outage at start-up is waited out, so that it stops no other platform.
    """
    failures = 0
    while True:
        try:
            return await connect()
        except Exception as error:
            if not passes(error):
                raise
            wait = retry_delay(failures := failures + 1)
            cause = cause_of(error)
            log.warning("Cannot reach %s (%s). Retrying in %.0f s.", platform, cause, wait)
            await asyncio.sleep(wait)


async def until_stuck(platform: str, offline: Callable[[], Collection[int]], why: str) -> list[int]:
    """Wait until some connections have been down too long, and return them to be made afresh."""
    since: dict[int, float] = {}
    while True:
        await asyncio.sleep(OFFLINE_LIMIT / 10)
        now = time.monotonic()
        since = {connection: since.get(connection, now) for connection in offline()}
        if stuck := [
            connection for connection in since if now - since[connection] >= OFFLINE_LIMIT
        ]:
            log.warning("%s: away for %.0f s: %s. Connecting afresh.", platform, OFFLINE_LIMIT, why)
            return stuck


async def first_of(*work: Awaitable[Any]) -> None:
    """Run these awaitables until one of them ends, and cancel the rest."""
    tasks = [asyncio.ensure_future(one) for one in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
