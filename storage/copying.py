"""Making and restoring backups.

A backup is always a SQLite file, so restoring one can also move a bot to PostgreSQL.
"""

import asyncio
import sqlite3
import time
from contextlib import aclosing, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Table, delete, insert, select

from bot.ports.store import StoreError
from storage.backend import Backend
from storage.database import explained_errors, open_runner, revision_of
from storage.errors import ExplainedError, store_errors
from storage.schema import facts, metadata
from storage.snapshots import delete_old_drafts, draft_of, snapshot
from storage.sqlite import FileLocks, Sqlite
from storage.store import SqlStore, opened

_NOT_COPIED = ("claims", "alembic_version", "totals")
"""The tables whose rows are not copied. `totals` fills itself as the placings are copied."""
_ROWS_AT_ONCE = 1000


async def back_up(backend: Backend, file: Path) -> tuple[int, int]:
    """Copy the database as it is at one moment, and count its running and finished games.

    The database is only read. The file appears whole, or not at all.
    """
    with suppress(OSError):  # In a shared folder, a draft may be somebody else's.
        delete_old_drafts(file.parent, time.time())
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
    async with aclosing(backend.runner()) as source:
        if (revision := await source.run(revision_of)) is None:
            raise StoreError("it is empty")
        async with aclosing(await open_runner(Sqlite(file), revision)) as target:

            def copy(reading: Connection) -> None:
                reading.execution_options(isolation_level="REPEATABLE READ")
                with target.engine.begin() as writing:
                    (then := MetaData()).reflect(writing)
                    _copy(reading, writing, then)

            await source.run(copy)


def _count_games(file: Path) -> tuple[int, int] | None:
    """Count the running and the finished games in a backup, or return None if it holds no data."""
    with closing(sqlite3.connect(file)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if "placings" not in names:
            raise StoreError("it belongs to another program. Check DATABASE_URL.")

        def count(rows: str) -> int:
            return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

        tables = (one.name for one in _copied_tables(metadata) if one is not facts)
        if not any(count(table) for table in tables if table in names):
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
            with (
                explained_errors(store.backend),
                store_errors(),
                source.runner.engine.connect() as reading,
            ):
                await store.runner.commit(lambda writing: _copy(reading, writing, metadata))


def _copied_tables(schema: MetaData) -> list[Table]:
    return [table for table in schema.sorted_tables if table.name not in _NOT_COPIED]


def _copy(reading: Connection, writing: Connection, schema: MetaData) -> None:
    for table in _copied_tables(schema):
        if table is facts:  # A database that has only been started once is still new.
            writing.execute(delete(facts))
        elif writing.execute(select(table).limit(1)).first():
            found_there = "it already holds games or settings, and nothing was changed."
            raise StoreError(f"{found_there} Set DATABASE_URL to a new or empty one.")
        found = reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            writing.execute(insert(table), [dict(row) for row in rows])
