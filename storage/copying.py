"""Making and restoring backups.

A backup is always a SQLite file, so restoring one can also move a bot to PostgreSQL.
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import MetaData, Table, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.ports.store import StoreError
from storage.backend import Backend
from storage.database import explained_errors, open_engine, revision_of
from storage.errors import ExplainedError, store_errors
from storage.schema import facts, metadata
from storage.snapshots import draft_of, snapshot
from storage.sqlite import FileLocks, Sqlite
from storage.store import SqlStore, opened

_NOT_COPIED = ("claims", "alembic_version", "totals")
"""The tables whose rows are not copied. `totals` fills itself as the placings are copied."""
_TABLES = [table for table in metadata.sorted_tables if table.name not in _NOT_COPIED]
_ROWS_AT_ONCE = 1000


async def back_up(backend: Backend, file: Path) -> tuple[int, int]:
    """Copy the database as it is at one moment, and count its running and finished games.

    The database is only read. The file appears whole, or not at all.
    """
    with draft_of(file) as draft:
        with explained_errors(backend), store_errors():
            if isinstance(backend, Sqlite):
                await asyncio.to_thread(snapshot, backend.path, draft, file)
            else:
                await _copy_rows(backend, draft.with_suffix(".rows"))
                await asyncio.to_thread(snapshot, draft.with_suffix(".rows"), draft, file)
            counts = _count_games(draft)
        if counts is None:
            fix = "Check DATABASE_URL and the working folder."
            raise ExplainedError(f"{backend.name} has no games or settings to back up. {fix}")
    return counts


async def _copy_rows(backend: Backend, file: Path) -> None:
    """Copy a database's rows into a new SQLite file with the same version of the schema."""
    source = backend.engine()
    try:
        async with source.connect() as connection:
            if (revision := await connection.run_sync(revision_of)) is None:
                raise StoreError("it is empty")
        target = await open_engine(Sqlite(file), revision)
        try:
            async with target.connect() as connection:
                await connection.run_sync((then := MetaData()).reflect)
            tables = [one for one in then.sorted_tables if one.name not in _NOT_COPIED]
            await _copy(source.execution_options(isolation_level="REPEATABLE READ"), target, tables)
        finally:
            await target.dispose()
    finally:
        await source.dispose()


def _count_games(file: Path) -> tuple[int, int] | None:
    """Count the running and the finished games in a backup, or return None if it holds no data."""
    with closing(sqlite3.connect(file)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if "placings" not in names:
            raise StoreError("it belongs to another program. Check DATABASE_URL.")

        def count(rows: str) -> int:
            return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

        if not any(count(one.name) for one in _TABLES if one.name in names and one is not facts):
            return None
        return count("games WHERE NOT set_aside"), count("results")


async def restore(file: Path, store: SqlStore) -> None:
    """Copy a backup into an empty database, either whole or not at all.

    The backup is only read: any migration is run on a temporary copy of it.
    """
    original = Sqlite(file)
    with TemporaryDirectory() as folder:
        copy = Sqlite(Path(folder) / "copy.db")
        copy.name, copy.copies = original.name, None
        copy.fix = original.fix = "Give a backup, or Gabfest's own SQLite file."
        with explained_errors(original), store_errors():
            await asyncio.to_thread(snapshot, original.path, copy.path, copy.path)
        async with opened(copy) as source:
            in_use = await source.claims.held_by_others(FileLocks(original.path))
            if in_use or await store.claims.held_by_others():
                name = original.name if in_use else store.backend.name
                raise ExplainedError(f"Gabfest is running on {name}. Stop it, then try again.")
            with explained_errors(store.backend), store_errors():
                await _copy(source.engine, store.engine, _TABLES)


async def _copy(source: AsyncEngine, target: AsyncEngine, tables: list[Table]) -> None:
    async with source.connect() as reading, target.begin() as writing:
        for table in tables:
            if table is facts:  # A database that has only been started once is still new.
                await writing.execute(delete(facts))
            elif (await writing.execute(select(table).limit(1))).first():
                found_there = "it already holds games or settings, and nothing was changed."
                raise StoreError(f"{found_there} Set DATABASE_URL to a new or empty one.")
            found = await reading.stream(select(table))
            async for rows in found.mappings().partitions(_ROWS_AT_ONCE):
                await writing.execute(insert(table), [dict(row) for row in rows])
