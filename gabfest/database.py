"""The configured database, open for the length of a command."""

import os
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from bot.messages.text import counted
from gabfest.settings import Settings
from storage.automatic_copies import AutomaticCopies
from storage.backend import Backend
from storage.database import backend_for
from storage.sqlite import Sqlite
from storage.store import SqlStore, opened

_HOSTS_THAT_WIPE = {
    "DYNO": "Heroku or Dokku",
    "RENDER": "Render",
    "RAILWAY_PROJECT_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_WORKER_POOL": "Cloud Run",
}
"""The hosts that wipe the disk at each deploy, keyed by a variable that each one sets."""


def backend_of(settings: Settings) -> Backend:
    backend = backend_for(settings.database.url.get_secret_value())
    if isinstance(backend, Sqlite):
        folder = backend.path.parent / Path(settings.backups.folder).expanduser()
        backend.copies = AutomaticCopies(backend.path, folder, settings.backups.days)
    return backend


def database(settings: Settings) -> AbstractAsyncContextManager[SqlStore]:
    return opened(backend_of(settings))


def copies_of(backend: Backend) -> AutomaticCopies | None:
    """Return the database's automatic copies. Only SQLite has any."""
    return backend.copies if isinstance(backend, Sqlite) else None


def days_in_copies(store: SqlStore) -> int:
    """Return how long erased data can stay in an automatic copy."""
    return copies.longest_kept if (copies := copies_of(store.backend)) else 0


def _host_that_wipes() -> str:
    return next((host for name, host in _HOSTS_THAT_WIPE.items() if os.environ.get(name)), "")


def why_it_would_be_wiped(settings: Settings) -> str:
    """Explain that the default database would not last on this host, or return "" if it would."""
    if not (host := _host_that_wipes()) or settings.database_was_chosen:
        return ""
    return (
        f"This hosting service ({host}) wipes its disk at each deploy, and every score would go "
        "with it. "
        "Set DATABASE_URL to a PostgreSQL database, or to a file on a volume that lasts."
    )


def why_it_may_be_wiped(settings: Settings) -> str:
    """Return a warning if a SQLite file has a relative path on a host that wipes its disk.

    It is only a warning, since the working folder may be a volume.
    """
    backend, host = backend_of(settings), _host_that_wipes()
    if not (host and isinstance(backend, Sqlite) and backend.was_given_as_relative):
        return ""
    return (
        f"This hosting service ({host}) wipes its disk at each deploy. "
        f"Unless {backend.name} is on a volume "
        "that lasts, every score will go with it. Set DATABASE_URL to a PostgreSQL database, "
        "or to the full path of a file on a volume."
    )


def described(counts: tuple[int, int]) -> str:
    """Put the numbers of running and finished games into words."""
    running, finished = counts
    return f"{counted(running, 'running game')} and {finished:,} finished"
