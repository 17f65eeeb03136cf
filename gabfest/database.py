"""The configured database, open for the length of a command."""

from contextlib import AbstractAsyncContextManager

from bot.messages.text import counted
from gabfest.settings import Settings
from storage.store import SqlStore, opened


def database(settings: Settings) -> AbstractAsyncContextManager[SqlStore]:
    return opened(settings.database.url.get_secret_value())


def described(counts: tuple[int, int]) -> str:
    running, finished = counts
    return f"{counted(running, 'running game')} and {finished:,} finished"
