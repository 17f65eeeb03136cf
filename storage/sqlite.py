"""The SQLite backend: connecting, committing, and locking."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Connection, Executable, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.ports.store import StoreError
from storage.automatic_copies import AutomaticCopies
from storage.backend import LOCK_WAIT, Backend, Locks, Rows, Runner
from storage.errors import store_errors

_OPTIONS: dict[str, Any] = {"connect_args": {"timeout": LOCK_WAIT}, "hide_parameters": True}


class Sqlite(Backend):
    fix = "Check the file and its disk, or set DATABASE_URL to another."

    def __init__(self, path: Path) -> None:
        self.path, self.was_given_as_relative = path.resolve(), not path.is_absolute()
        self.name = str(self.path)
        self._files = [Path(f"{self.path}{ending}") for ending in ("", "-wal", "-shm")]
        self.copies: AutomaticCopies | None = AutomaticCopies(
            self.path, self.path.parent / "backups"
        )

    def owns(self, file: Path) -> bool:
        return file.resolve() in self._files

    def exists(self) -> bool:
        return self.path.exists()

    def engine(self) -> AsyncEngine:
        if not self.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # SQLite gives its other files the same permissions.
        url = URL.create("sqlite+aiosqlite", database=str(self.path))
        engine = create_async_engine(url, **_OPTIONS)
        event.listen(engine.sync_engine, "connect", _on_connect)
        return engine

    def runner(self, engine: AsyncEngine) -> Runner:
        return ThreadRunner(engine)

    def prepare(self, connection: Connection) -> None:
        for file in self._files:
            with suppress(OSError):  # It may not exist, or may be somebody else's.
                if (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & 0o700)
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def copy_before_migration(self) -> None:
        if self.copies:
            self.copies.copy_before_migration(time.time())

    def scrub(self, connection: Connection) -> None:
        """Empty the write-ahead log, so that no deleted row is left in it.

        `secure_delete` overwrites the rows in the database, but the log has them as they were.
        """
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise StoreError("another program is reading it, so its log could not be emptied")

    def begin_migration(self, connection: Connection) -> None:
        # The driver opens no transaction for DDL.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def locks(self, engine: AsyncEngine) -> Locks:
        return FileLocks(self.path)


def _on_connect(connection: Any, record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA wal_autocheckpoint=100")  # Receipts wait for one, so keep them short.
    cursor.execute("PRAGMA secure_delete=ON")  # Erased writing is overwritten, not just unlinked.
    cursor.close()


class ThreadRunner(Runner):
    """Runs a whole query or transaction in one visit to a thread.

    aiosqlite would make five visits, while a player waits for a receipt.
    """

    def __init__(self, engine: AsyncEngine) -> None:
        super().__init__(engine)
        self.engine = create_engine(engine.url.set(drivername="sqlite"), **_OPTIONS)
        event.listen(self.engine, "connect", _on_connect)

    def _read(self, query: Executable) -> Rows:
        with self.engine.connect() as connection:
            return connection.execute(query).all()

    async def read(self, query: Executable) -> Rows:
        return await asyncio.to_thread(self._read, query)

    def _commit(self, work: Callable[[Connection], None]) -> None:
        with self.engine.begin() as connection:
            work(connection)

    async def commit(self, work: Callable[[Connection], None]) -> None:
        await asyncio.to_thread(self._commit, work)

    async def close(self) -> None:
        await super().close()
        await asyncio.to_thread(self.engine.dispose)


class FileLocks(Locks):
    """Locks that are files beside the database.

    The system unlocks them when the process ends, however it ends.
    """

    def __init__(self, database: Path) -> None:
        self._database = database
        self._held: dict[str, BaseFileLock] = {}

    def _path(self, name: str) -> Path:
        return Path(f"{self._database}-{re.sub(r'[^A-Za-z0-9]+', '-', name)}.lock")

    async def take(self, name: str) -> bool:
        lock = self._held.get(name) or FileLock(self._path(name), thread_local=False)
        with store_errors():
            try:
                self._held[name] = lock if lock.is_locked else lock.acquire(timeout=0).lock
            except Timeout:
                return False
        return True

    async def is_taken(self, name: str) -> bool:
        return self._path(name).exists() and await super().is_taken(name)

    async def release(self, name: str) -> None:
        if lock := self._held.pop(name, None):
            lock.release()

    async def close(self) -> None:
        for name in list(self._held):
            await self.release(name)
