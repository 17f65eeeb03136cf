"""The configured database, open for the length of a command."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from bot.messages.text import counted
from gabfest.settings import Settings
from storage.database import naming
from storage.store import SqlStore


@asynccontextmanager
async def opened(location: str) -> AsyncIterator[SqlStore]:
    async with await SqlStore.open(location) as store:
        with naming(store.backend):
            yield store


def database(settings: Settings) -> AbstractAsyncContextManager[SqlStore]:
    return opened(settings.database.url.get_secret_value())


async def described(store: SqlStore) -> str:
    running, finished = await store.count_games()
    return f"{counted(running, 'running game')} and {finished:,} finished"
