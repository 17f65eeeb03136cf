"""Opening a database: creating it, migrating it, or refusing it untouched."""

import re
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import Connection, inspect, make_url, text
from sqlalchemy.exc import ArgumentError

from bot.ports.store import StoreError
from storage.backend import Backend, Runner
from storage.errors import ExplainedError, store_errors
from storage.sqlite import Sqlite

_MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
_POSTGRES = re.compile(r"postgres(ql)?(\+\w+)?://", re.IGNORECASE)
_A_MISTYPED_URL = re.compile(
    r"://|^(postgres\w*|sqlite):|:.*@|\b(host|dbname|password)=", re.IGNORECASE
)


def backend_for(location: str) -> Backend:
    location = location.strip().strip("\"'")
    if scheme := _POSTGRES.match(location):
        if not find_spec("asyncpg"):
            raise StoreError(
                'PostgreSQL needs an extra. In the clone, run: pip install -e ".[postgres]"'
            )
        from storage.postgres import Postgres

        return Postgres(f"postgresql://{location[scheme.end() :]}")
    if not _A_MISTYPED_URL.search(location):
        return Sqlite(Path(location).expanduser())
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.host or not url.database:
        raise StoreError(
            "DATABASE_URL must be a file's path, or look like sqlite:///gabfest.db "
            "or postgresql://user:password@host/name."
        )
    return Sqlite(Path(url.database).expanduser())


@contextmanager
def explained_errors(backend: Backend) -> Iterator[None]:
    """Reword a StoreError from the block to say which database failed, why, and what to do."""
    try:
        yield
    except StoreError as error:
        if isinstance(error, ExplainedError):
            raise
        fix = "" if str(error).endswith(".") else f". {backend.fix}"
        raise ExplainedError(f"Cannot use the database {backend.name}: {error}{fix}") from None


async def open_runner(backend: Backend, wanted: str = REVISIONS[-1]) -> Runner:
    """Connect to a database, and bring its schema to the `wanted` version."""
    with explained_errors(backend), store_errors():
        runner = backend.runner()
        try:
            await runner.run(lambda connection: _prepare(connection, backend, wanted))
        except BaseException:
            await runner.aclose()
            raise
    return runner


async def stored_revision(backend: Backend) -> str | None:
    """Return the schema's version, or None if there is no schema. This changes nothing."""
    if not backend.exists():
        return None
    with explained_errors(backend), store_errors():
        async with aclosing(backend.runner()) as runner:
            return await runner.run(revision_of)


def revision_of(connection: Connection) -> str | None:
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if "alembic_version" not in tables or "placings" not in tables:
        raise StoreError("it belongs to another program. Set DATABASE_URL to a new or empty one.")
    revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
    if revision not in REVISIONS:
        raise StoreError(
            "a newer version of Gabfest made it. Upgrade Gabfest; nothing was changed."
        )
    return revision


def _prepare(connection: Connection, backend: Backend, wanted: str) -> None:
    if revision_of(connection) != wanted:
        _migrate(connection, backend, wanted)
    backend.prepare(connection)


def _migrate(connection: Connection, backend: Backend, wanted: str) -> None:
    # Imported late: most starts have nothing to migrate, and Alembic is large.
    from alembic import command
    from alembic.config import Config

    backend.begin_migration(connection)
    if revision_of(connection) not in (None, wanted):  # Another process may have migrated it.
        backend.copy_before_migration()
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, wanted)
    connection.commit()
