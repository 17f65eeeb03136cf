"""A database's faults, in words that are safe to show and to log."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, SQLAlchemyError

from bot.ports.store import StoreError


class BadRowError(StoreError):
    """The database is well, but will not take one of these rows."""


class ExplainedError(StoreError):
    """It already says which database, and what to do."""


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        kind = BadRowError if isinstance(error, IntegrityError | DataError) else StoreError
        raise kind(_reason(error.orig)) from None
    except (SQLAlchemyError, OSError, sqlite3.Error) as error:
        raise StoreError(_reason(error)) from None


def _reason(error: BaseException | None) -> str:
    """SQLite's messages quote no values. PostgreSQL's do, but its errors' names say enough."""
    if isinstance(error, sqlite3.Error):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return type(getattr(error, "__cause__", None) or error).__name__
