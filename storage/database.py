"""Opening a database: creating it, migrating it, or refusing it untouched."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import StoreError

_MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
_LOCK_WAIT = 2


@contextmanager
def store_errors() -> Iterator[None]:
    """The driver's own message names the fault without quoting the query or its values."""
    try:
        yield
    except DBAPIError as error:
        raise StoreError(str(error.orig)) from None
    except (SQLAlchemyError, OSError) as error:
        raise StoreError(type(error).__name__) from None


def _sqlite_path(location: str) -> Path:
    if "://" not in location:
        return Path(location).expanduser()
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.host or not url.database:
        raise StoreError("DATABASE_URL must be a file's path, or look like sqlite:///gabfest.db.")
    return Path(url.database).expanduser()


async def open_engine(location: str) -> AsyncEngine:
    path = _sqlite_path(location)
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path.absolute())),
        connect_args={"timeout": _LOCK_WAIT},
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "connect", _on_connect)
    try:
        with store_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            async with engine.connect() as connection:
                await connection.run_sync(_prepare)
    except StoreError as error:
        await engine.dispose()
        fix = (
            "" if str(error).endswith(".") else ". Check the file, or set DATABASE_URL to another."
        )
        raise StoreError(f"Cannot use the database {path}: {error}{fix}") from None
    return engine


def _on_connect(connection: Any, record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA secure_delete=ON")  # Erased writing is overwritten, not just unlinked.
    cursor.close()


def _revision(connection: Connection) -> str | None:
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if "alembic_version" not in tables or "placings" not in tables:
        raise StoreError("it belongs to another program. Set DATABASE_URL to a new file.")
    revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
    if revision not in REVISIONS:
        raise StoreError(
            "a newer version of Gabfest made it. Upgrade Gabfest; nothing was changed."
        )
    return revision


def _prepare(connection: Connection) -> None:
    revision = _revision(connection)
    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    if revision == REVISIONS[-1]:
        return
    # Imported late: most starts have nothing to migrate, and Alembic is large.
    from alembic import command
    from alembic.config import Config

    # The driver opens no transaction for DDL, and a migration must be all or nothing.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    connection.commit()
