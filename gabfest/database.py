"""The configured database, open for the length of a command."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from gabfest.settings import Settings
from storage.store import SqlStore


@asynccontextmanager
async def opened(location: str) -> AsyncIterator[SqlStore]:
    store = await SqlStore.open(location)
    try:
        yield store
    finally:
        await store.close()


def database(settings: Settings) -> AbstractAsyncContextManager[SqlStore]:
    return opened(settings.database.url.get_secret_value())
