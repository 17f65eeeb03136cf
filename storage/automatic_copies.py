"""The copies of a SQLite database that Gabfest makes by itself, and their expiry."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.faults import log
from bot.ports.store import StoreError
from storage.errors import ExplainedError, store_errors
from storage.snapshots import CannotWriteError, delete_old_drafts, draft_of, snapshot

USUAL_DAYS = 7
_DAY = 24 * 3600
_TIME_FORMAT = "%Y%m%dT%H%M%SZ"
_DAILY, _BEFORE_MIGRATION = "daily", "before-migration"


class Copy(NamedTuple):
    path: Path
    is_daily: bool
    made_at: float


def _stamp(made_at: float) -> int:
    """Return the number that is written in the header of a copy made at this time.

    The number tells Gabfest's copy from a host's own file of the same name.
    """
    return int(made_at) // 60


@dataclass(frozen=True)
class AutomaticCopies:
    database: Path
    folder: Path
    days: int = USUAL_DAYS
    """How many days a daily copy is kept. With 0, no daily copy is made."""

    @property
    def longest_kept(self) -> int:
        """The most days for which any copy is kept."""
        return max(self.days, USUAL_DAYS)

    @property
    def _failure_note(self) -> Path:
        # It is beside the database, because the folder may be the very thing that failed.
        return Path(f"{self.database}-copy-failed.txt")

    def existing(self) -> list[Copy]:
        """List the copies that Gabfest made of this database, oldest first."""
        kinds, found = f"{_DAILY}|{_BEFORE_MIGRATION}", []
        pattern = re.compile(rf"{re.escape(self.database.name)}-({kinds})-(\w+)\.db")
        for path in self.folder.glob("*.db"):
            with suppress(ValueError, sqlite3.Error):
                if named := pattern.fullmatch(path.name):
                    made_at = datetime.strptime(named[2], _TIME_FORMAT).replace(tzinfo=UTC)
                    if _stamp_in(path) == _stamp(made_at.timestamp()):
                        found.append(Copy(path, named[1] == _DAILY, made_at.timestamp()))
        return sorted(found, key=lambda copy: copy.made_at)

    def copy_before_migration(self, now: float) -> None:
        try:
            file = self._copy(_BEFORE_MIGRATION, now)
        except ExplainedError as error:
            raise ExplainedError(f"{self.database} was not migrated. {error}") from None
        log.warning("Migrating %s. A copy of it as it was is in %s.", self.database, file)

    def copy_if_due(self, now: float) -> None:
        """Make the daily copy if the last one is a day old. A failure is logged and noted."""
        recent = (one for one in self.existing() if one.is_daily and 0 <= now - one.made_at < _DAY)
        try:
            if self.days and not any(recent):
                log.info("The daily copy of the database is in %s.", self._copy(_DAILY, now))
        except StoreError as error:
            log.error("The daily copy failed, and is tried again in an hour. %s", error)
            # `why_failing` sees for itself whether a file is still in the folder's way.
            note = f"{self.folder}\n{error}" if self._nearest_existing_path().is_dir() else ""
            with suppress(OSError):
                self._failure_note.write_text(note, "utf-8")
        else:
            with suppress(OSError):
                self._failure_note.unlink(missing_ok=True)

    def why_failing(self) -> str:
        """Say why the next daily copy will fail, or why the last to this folder did, or nothing."""
        if obstacle := self.obstacle():
            return obstacle
        note = self._failure_note.read_text("utf-8") if self._failure_note.is_file() else ""
        folder, _, cause = note.partition("\n")
        return cause if folder == str(self.folder) else ""

    def obstacle(self) -> str:
        """Say what would stop a copy now, and how to mend it, or nothing. This writes nothing."""
        nearest = self._nearest_existing_path()
        size = self.database.stat().st_size if self.database.exists() else 0
        if not nearest.is_dir():
            return self._cannot_copy(f"{nearest} is not a folder", "Move it")
        if not os.access(nearest, os.W_OK | os.X_OK):
            return self._cannot_copy(f"Gabfest may not write in {nearest}", "Allow it to")
        if shutil.disk_usage(nearest).free < size:
            return self._cannot_copy("there is no room", "Make room there")
        return ""

    def _nearest_existing_path(self) -> Path:
        return next(path for path in (self.folder, *self.folder.parents) if os.path.lexists(path))

    def _cannot_copy(self, cause: object, fix: str) -> str:
        other_fix = "set backups.folder to a folder that Gabfest can write to"
        return f"Cannot copy it to {self.folder}: {cause}. {fix}, or {other_fix}."

    def expire(self, now: float) -> None:
        """Delete the copies that are too old, and any draft that a kill left behind."""
        try:
            for copy in self.existing():
                days = self.days if copy.is_daily and self.days else self.longest_kept
                if now >= copy.made_at + days * _DAY:
                    copy.path.unlink(missing_ok=True)
                    log.info("Deleted the expired copy %s.", copy.path)
            delete_old_drafts(self.folder, now)
        except OSError as error:
            log.error("An expired copy in %s was not deleted: %s", self.folder, error.strerror)

    def _copy(self, kind: str, now: float) -> Path:
        when = datetime.fromtimestamp(now, UTC).strftime(_TIME_FORMAT)
        file = self.folder / f"{self.database.name}-{kind}-{when}.db"
        try:
            with store_errors():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with draft_of(file) as draft:
                    snapshot(self.database, draft, file)
                    with closing(sqlite3.connect(draft)) as copy:
                        copy.execute(f"PRAGMA user_version = {_stamp(now)}")
        except StoreError as error:
            cause = error.cause if isinstance(error, CannotWriteError) else error
            why = self.obstacle() or self._cannot_copy(cause, "Check that disk")
            raise ExplainedError(why) from None
        return file


def _stamp_in(path: Path) -> int:
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as copy:
        return int(copy.execute("PRAGMA user_version").fetchone()[0])
