"""Turning a database's errors into words that are safe to show and to log."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, SQLAlchemyError

from bot.ports.store import StoreError


class BadRowError(StoreError):
    """The database is working, but refused one of the rows in a write."""


class ExplainedError(StoreError):
    """An error whose message already says which database failed, and what to do."""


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
    """Describe a database error without quoting any stored value.

    SQLite's messages quote no values. PostgreSQL's do, so only its error's name is given.
    """
    if isinstance(error, sqlite3.Error):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return type(getattr(error, "__cause__", None) or error).__name__
