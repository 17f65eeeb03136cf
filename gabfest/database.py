"""The configured database, open for the length of a command."""

from contextlib import AbstractAsyncContextManager

from bot.messages.text import counted
from gabfest.settings import Settings
from storage.store import SqlStore, opened


def database(settings: Settings) -> AbstractAsyncContextManager[SqlStore]:
    return opened(settings.database.url.get_secret_value())


async def described(store: SqlStore) -> str:
    running, finished = await store.count_games()
    return f"{counted(running, 'running game')} and {finished:,} finished"
