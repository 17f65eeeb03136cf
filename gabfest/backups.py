"""`gabfest backup` and `gabfest restore`."""

from pathlib import Path

from bot.messages.refusal import Refusal
from gabfest.database import backend_of, database, described
from gabfest.settings import Settings
from storage import copying
from storage.backend import Backend
from storage.sqlite import Sqlite


def _check_target(file: Path, backend: Backend, *, overwrite: bool) -> None:
    if isinstance(backend, Sqlite) and backend.owns(file):
        raise Refusal("bad_file", f"{file} is the database itself. Name another file.")
    if file.is_dir():
        raise Refusal("bad_file", f"{file} is a folder. Name a file, such as {file / 'backup.db'}.")
    if file.exists() and not overwrite:
        raise Refusal("bad_file", f"{file} exists. Name another file, or add --overwrite.")


async def back_up(settings: Settings, file: Path, *, overwrite: bool) -> None:
    backend = backend_of(settings)
    _check_target(file, backend, overwrite=overwrite)
    print(f"Copied {backend.name} to {file}: {described(await copying.back_up(backend, file))}.")


def _check_source(file: Path) -> None:
    if not file.is_file():
        raise Refusal("bad_file", f"There is no file {file}. Name a backup, or a gabfest.db.")


async def restore(settings: Settings, file: Path) -> None:
    _check_source(file)
    async with database(settings) as store:
        await copying.restore(file, store)
        print(f"Copied {file} to {store.backend.name}: {described(await store.count_games())}.")
