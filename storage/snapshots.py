"""Copying a SQLite file safely while it is in use."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ports.store import StoreError
from storage.backend import LOCK_WAIT
from storage.errors import ExplainedError

_FAULTS_IN_WRITING = ("SQLITE_FULL", "SQLITE_CANTOPEN", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC")
_DRAFT_PREFIX, _DRAFTS_LAST = ".gabfest-draft-", 24 * 3600


class CannotWriteError(ExplainedError):
    """The copy could not be written. Nothing is wrong with the database itself."""

    def __init__(self, file: Path, cause: object, fix: str) -> None:
        super().__init__(f"Cannot write {file}: {cause}. {fix}")
        self.cause = cause


def delete_old_drafts(folder: Path, now: float) -> None:
    """Delete the drafts that a killed process left in a folder, once they are a day old."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*"):
        if now >= draft.stat().st_mtime + _DRAFTS_LAST:
            shutil.rmtree(draft)


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `file` only if the block succeeds."""
    try:
        with TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=file.parent) as folder:
            yield (draft := Path(folder) / "backup.db")
            draft.chmod(0o600)  # It holds what players wrote.
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(file)
    except OSError as error:
        raise CannotWriteError(file, error.strerror, "Name another file.") from None


def snapshot(source: Path, target: Path, final_name: Path) -> None:
    """Copy a database with its write-ahead log, without holding up any writer."""
    if not source.is_file():
        raise StoreError("there is no such file. Check DATABASE_URL and the working folder.")
    # With no log, nobody has it open, and it can be read without writing anything beside it.
    has_log = Path(f"{source}-wal").exists()
    mode = "mode=ro" if has_log else "immutable=1"
    address = f"{source.absolute().as_uri()}?{mode}"
    with closing(sqlite3.connect(address, uri=True, timeout=LOCK_WAIT)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError("it is empty")
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
        if not has_log and source.stat().st_size % page_size:  # SQLite would fill it with zeros.
            raise StoreError("its end is missing. Copy it again, or use an earlier backup.")
        try:
            database.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname not in _FAULTS_IN_WRITING:
                raise
            fix = "Make room on that disk, or name a file on another."
            raise CannotWriteError(final_name, error, fix) from None
