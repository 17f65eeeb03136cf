"""What the running program does for the whole database, whichever platforms it serves."""

import asyncio

from bot.coordinator.presence import erase_uninstalled
from bot.faults import log
from bot.ports.store import StoreError
from bot.ports.timekeeper import Timekeeper
from gabfest.database import copies_of
from storage.store import SqlStore

_HOUR = 3600


async def expire_copies(store: SqlStore, now: float) -> None:
    if copies := copies_of(store.backend):
        await asyncio.to_thread(copies.expire, now)


async def make_daily_copies(store: SqlStore, time: Timekeeper) -> None:
    """Check every hour whether a copy is due, and delete those that have expired."""
    while True:
        try:
            if (copies := copies_of(store.backend)) and not await store.is_empty():
                await asyncio.to_thread(copies.copy_if_due, time.now())
        except StoreError as error:
            log.error("The daily copy failed, because the database cannot be read: %s", error)
        await expire_copies(store, time.now())
        await time.sleep(_HOUR)


async def erase_slack_workspaces(store: SqlStore, time: Timekeeper, ready: asyncio.Event) -> None:
    """Erase the workspaces that uninstalled the app, which no token can ask about any more.

    `ready` is set once Slack has accepted any tokens that there are, which cancels an erasure.
    """
    await ready.wait()
    while True:
        await erase_uninstalled(store.communities, "slack", time.now())
        await time.sleep(_HOUR)
