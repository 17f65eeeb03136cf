"""`gabfest backup` and `gabfest restore`."""

from pathlib import Path

from bot.messages.refusal import Refusal
from gabfest.database import database, described
from gabfest.settings import Settings
from storage import copying
from storage.sqlite import Sqlite
from storage.store import SqlStore


def _check_target(file: Path, store: SqlStore, *, overwrite: bool, empty: bool) -> None:
    if isinstance(store.backend, Sqlite) and store.backend.owns(file):
        raise Refusal("bad_file", f"{file} is the database itself. Name another file.")
    if file.is_dir():
        raise Refusal("bad_file", f"{file} is a folder. Name a file, such as {file / 'backup.db'}.")
    if file.exists() and not overwrite:
        raise Refusal("bad_file", f"{file} exists. Name another file, or add --overwrite.")
    if file.exists() and empty:
        fix = "Check DATABASE_URL and the working folder."
        raise Refusal("empty", f"{store.backend.name} has no games, so {file} was kept. {fix}")


async def back_up(settings: Settings, file: Path, *, overwrite: bool) -> None:
    async with database(settings) as store:
        empty = await store.count_games() == (0, 0)
        _check_target(file, store, overwrite=overwrite, empty=empty)
        await copying.back_up(store, file)
        print(f"Copied {store.backend.name} to {file}: {await described(store)}.")


def _check_source(file: Path) -> None:
    if not file.is_file():
        raise Refusal("bad_file", f"There is no file {file}. Name a backup, or a gabfest.db.")


async def restore(settings: Settings, file: Path) -> None:
    _check_source(file)
    async with database(settings) as store:
        await copying.restore(file, store)
        print(f"Copied {file} to {store.backend.name}: {await described(store)}.")
