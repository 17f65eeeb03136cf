"""The SQLite backend: connecting, committing, and locking."""

import asyncio
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event

from bot.ports.store import StoreError
from storage.automatic_copies import AutomaticCopies
from storage.backend import LOCK_WAIT, Backend, Locks, Runner, T
from storage.errors import store_errors


class Sqlite(Backend):
    fix = "Check the file and its disk, or set DATABASE_URL to another."

    def __init__(self, path: Path) -> None:
        self.path, self.was_given_as_relative = path.resolve(), not path.is_absolute()
        self.name = str(self.path)
        self._files = [Path(f"{self.path}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
        self.copies: AutomaticCopies | None = AutomaticCopies(
            self.path, self.path.parent / "backups"
        )

    def owns(self, file: Path) -> bool:
        return file.resolve() in self._files

    def exists(self) -> bool:
        return self.path.exists()

    def runner(self) -> Runner:
        if not self.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # SQLite gives its other files the same permissions.
        return ThreadRunner(self.path)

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


def _on_connect(connection: Any, record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA wal_autocheckpoint=100")  # Receipts wait for one, so keep them short.
    cursor.execute("PRAGMA secure_delete=ON")  # Erased writing is overwritten, not just unlinked.
    cursor.close()


class ThreadRunner(Runner):
    """Runs each query or transaction in one visit to a thread.

    Transactions have a thread and a connection of their own, so they wait for no query, and SQLite
    keeps its cached pages from one to the next.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": LOCK_WAIT},
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _on_connect)
        self._writing_thread = ThreadPoolExecutor(max_workers=1)
        self._writing: Connection | None = None

    def _run(self, work: Callable[[Connection], T]) -> T:
        with self.engine.connect() as connection:
            return work(connection)

    async def run(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.to_thread(self._run, work)

    def _commit(self, work: Callable[[Connection], None]) -> None:
        self._writing = self._writing or self.engine.connect()
        with self._writing.begin():
            work(self._writing)

    async def commit(self, work: Callable[[Connection], None]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writing_thread, self._commit, work)

    def locks(self) -> Locks:
        return FileLocks(self._path)

    def _disconnect(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            writing.close()
        self.engine.dispose()

    async def aclose(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writing_thread, self._disconnect)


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
