"""Backups. One is always a SQLite file, so restoring one can also move a bot to PostgreSQL."""

import asyncio
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.ports.store import StoreError
from storage.backend import LOCK_WAIT
from storage.database import naming
from storage.errors import ExplainedError, store_errors
from storage.schema import claims, metadata
from storage.sqlite import FileLocks, Sqlite
from storage.store import SqlStore, opened

_TABLES = [table for table in metadata.sorted_tables if table is not claims]
_ROWS_AT_ONCE = 1000


async def back_up(store: SqlStore, file: Path) -> None:
    """The database as it was at one moment. The file appears whole, or not at all."""
    with _scratch_beside(file) as draft:
        with store_errors():
            if isinstance(store.backend, Sqlite):
                await asyncio.to_thread(_snapshot, store.backend.path, draft)
            else:
                async with opened(Sqlite(draft.with_suffix(".rows"))) as rows:
                    await _copy(store, rows, isolation_level="REPEATABLE READ")
                await asyncio.to_thread(_snapshot, draft.with_suffix(".rows"), draft)
        _put_in_place(draft, file)


async def restore(file: Path, store: SqlStore) -> None:
    """All of the file or none of it. The file is only read, so it is a copy that is migrated."""
    original = Sqlite(file)
    with TemporaryDirectory() as folder:
        copy = Sqlite(Path(folder) / "copy.db")
        copy.name = original.name
        copy.fix = original.fix = "Give a backup, or Gabfest's own SQLite file."
        with naming(original), store_errors():
            await asyncio.to_thread(_snapshot, original.path, copy.path)
        async with opened(copy) as source:
            in_use = await source.claims.held_by_others(FileLocks(original.path))
            if in_use or await store.claims.held_by_others():
                name = original.name if in_use else store.backend.name
                raise ExplainedError(f"Gabfest is running on {name}. Stop it, then try again.")
            with naming(store.backend), store_errors():
                await _copy(source, store)


@contextmanager
def _scratch_beside(file: Path) -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix=".gabfest-", dir=file.parent) as folder:
            yield Path(folder) / "backup.db"
    except OSError as error:
        raise ExplainedError(f"Cannot write {file}: {error.strerror}. Name another file.") from None


def _put_in_place(draft: Path, file: Path) -> None:
    draft.chmod(0o600)  # It holds what players wrote.
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)


def _snapshot(source: Path, target: Path) -> None:
    """It takes in the write-ahead log, and holds up no writer."""
    address = f"{source.absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True, timeout=LOCK_WAIT)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError("it is empty")
        database.execute("VACUUM INTO ?", [str(target)])


async def _copy(source: SqlStore, target: SqlStore, **options: str) -> None:
    reader = source.engine.execution_options(**options)
    async with reader.connect() as reading, target.engine.begin() as writing:
        await _require_empty(writing)
        for table in _TABLES:
            found = await reading.stream(select(table))
            async for rows in found.mappings().partitions(_ROWS_AT_ONCE):
                await writing.execute(insert(table), [dict(row) for row in rows])


async def _require_empty(connection: AsyncConnection) -> None:
    for table in _TABLES:
        if (await connection.execute(select(table).limit(1))).first():
            raise StoreError(
                "it already holds games or settings, and nothing was changed. "
                "Set DATABASE_URL to a new or empty one."
            )
