"""The PostgreSQL backend: connecting, and locking."""

import re
import socket
import ssl
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg
from sqlalchemy import Connection, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.ports.store import StoreError
from storage.backend import LOCK_WAIT, Backend, Locks, Runner, T
from storage.errors import store_errors

_CONNECT_WITHIN, _ANSWER_WITHIN = 5, 60
_SERVER_SETTINGS = {
    "lock_timeout": f"{LOCK_WAIT}s",
    # A receipt promises that the move is on disk, whatever the server's default.
    "synchronous_commit": "on",
    # If our machine vanishes, the server frees its locks in half a minute, not two hours.
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
}
_SET_UP = "".join(f"SET {name} = '{value}';" for name, value in _SERVER_SETTINGS.items())
_SERVER = "SELECT pg_backend_pid()"
_OPTIONS = re.compile(
    "ssl(mode|cert|key|rootcert|crl|password|negotiation)|host|port|user|password|passfile|dbname"
    "|options|target_session_attrs|application_name"
)
_FOR_OTHER_DRIVERS = ("channel_binding", "connect_timeout", "supa")
"""URL options that are ignored. Hosting services put them in the URLs that they hand out."""
_POOLED = (
    "that is a transaction pooler, which cannot hold locks. "
    "Use a session pooler, or the server's direct address."
)
_KEY = "hashtextextended(concat('gabfest ', current_schema(), ' ', CAST(:name AS text)), 0)"
_BAD_URL = (
    "DATABASE_URL should look like postgresql://user:password@host:5432/name. "
    "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."
)
_CAUSES: tuple[tuple[type[Exception], str], ...] = (
    (asyncpg.InvalidAuthorizationSpecificationError, "it refused the user or the password"),
    (asyncpg.InvalidCatalogNameError, "it has no database of that name. Make it with createdb."),
    (asyncpg.TooManyConnectionsError, "it has no connections to spare"),
    (asyncpg.ProtocolViolationError, "a pooler refused it. It must pool by session."),
    (asyncpg.ClientConfigurationError, "its TLS cannot be set up. Check sslmode and sslrootcert."),
    (ssl.SSLError, "its certificate was not accepted. Check sslmode and sslrootcert."),
    (socket.gaierror, "that host name is unknown"),
    (TimeoutError, "it did not answer"),
    (ConnectionRefusedError, "nothing is listening there"),
)


class Postgres(Backend):
    fix = "Check DATABASE_URL, and that the server is running and writable."

    def __init__(self, location: str) -> None:
        try:
            url = urlsplit(location)
            port = f":{url.port}" if url.port else ""
        except ValueError:
            raise StoreError(_BAD_URL) from None
        # A password with one of these in it would be read, and then shown, as part of the address.
        if url.netloc.count("@") > 1 or url.fragment or "@" in url.path + url.query:
            raise StoreError(_BAD_URL)
        self.name = f"postgresql://{url.hostname or ''}{port}{url.path}"
        options = {key: one for key, one in parse_qsl(url.query) if key not in _FOR_OTHER_DRIVERS}
        if unknown := next((key for key in options if not _OPTIONS.fullmatch(key)), None):
            fix = "Take it out; for TLS, write sslmode=require."
            raise StoreError(f"DATABASE_URL has an option that is not known, “{unknown}”. {fix}")
        self._checked = False
        self._dsn = f"postgresql://{url.netloc}{url.path}?{urlencode(options)}"

    async def _open_connection(self) -> Any:
        return await asyncpg.connect(
            self._dsn,
            timeout=_CONNECT_WITHIN,
            command_timeout=_ANSWER_WITHIN,
            server_settings={"application_name": "gabfest"},
            statement_cache_size=0,  # SQLAlchemy keeps its own.
        )

    async def _refuse_transaction_pooler(self) -> None:
        """Raise StoreError if the address is that of a transaction pooler, which cannot hold locks.

        Through such a pooler, a connection's server changes when another connection is busy.
        """
        async with AsyncExitStack() as both:
            both.push_async_callback((one := await self._open_connection()).close)
            both.push_async_callback((other := await self._open_connection()).close)
            async with one.transaction():
                server = await one.fetchval(_SERVER)
            async with other.transaction():
                if await other.fetchval(_SERVER) == server:
                    raise StoreError(_POOLED)
                async with one.transaction():
                    if await one.fetchval(_SERVER) != server:
                        raise StoreError(_POOLED)

    async def _connect(self) -> Any:
        try:
            if not self._checked:
                await self._refuse_transaction_pooler()
                self._checked = True
            # Set here and not as it connects, where a pooler would refuse or drop them.
            connection = await self._open_connection()
            await connection.execute(_SET_UP)
        except (asyncpg.PostgresError, asyncpg.InterfaceError, OSError, ValueError) as error:
            known = (cause for kind, cause in _CAUSES if isinstance(error, kind))
            raise StoreError(next(known, f"no connection ({type(error).__name__})")) from None
        return connection

    def runner(self) -> Runner:
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=4,
            max_overflow=2,
        )
        return AsyncRunner(engine)

    def begin_migration(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_KEY})"), {"name": "migration"})


class AsyncRunner(Runner):
    """Runs queries and transactions on the event loop itself, through asyncpg."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine, self.engine = engine, engine.sync_engine

    async def run(self, work: Callable[[Connection], T]) -> T:
        async with self._engine.connect() as connection:
            return await connection.run_sync(work)

    async def commit(self, work: Callable[[Connection], None]) -> None:
        async with self._engine.begin() as connection:
            await connection.run_sync(work)

    def locks(self) -> Locks:
        return AdvisoryLocks(self._engine)

    async def aclose(self) -> None:
        await self._engine.dispose()


class AdvisoryLocks(Locks):
    """PostgreSQL advisory locks, which are held by a connection of their own and lost with it."""

    can_be_lost = True

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._connection: AsyncConnection | None = None
        self._held: set[str] = set()

    async def _ask(self, query: str, name: str) -> bool:
        try:
            with store_errors():
                self._connection = self._connection or await self._engine.connect()
                return bool(await self._connection.scalar(text(query), {"name": name}))
        except StoreError:
            await self.close()
            raise

    async def take(self, name: str) -> bool:
        # For a lock that we hold, any answer shows that its connection, and so the lock, is alive.
        asking = f"{_KEY} IS NOT NULL" if name in self._held else f"pg_try_advisory_lock({_KEY})"
        if taken := await self._ask(f"SELECT {asking}", name):
            self._held.add(name)
        return taken

    async def release(self, name: str) -> None:
        if name in self._held:
            self._held.remove(name)
            await self._ask(f"SELECT pg_advisory_unlock({_KEY})", name)

    async def close(self) -> None:
        connection, self._connection, self._held = self._connection, None, set()
        if connection:
            with suppress(StoreError), store_errors():
                await connection.invalidate()  # Back in the pool, it would keep its locks.
                await connection.close()
