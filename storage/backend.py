"""The interface to what differs between databases. Queries and migrations are the same for all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import Connection, Engine, Executable, Row

T = TypeVar("T")
Rows: TypeAlias = Sequence[Row[*tuple[Any, ...]]]

LOCK_WAIT = 2
"""Seconds that a write waits for someone else's, before the player is told to try again."""


class Locks(ABC):
    """Named locks that end with the process that holds them."""

    can_be_lost = False
    """True if a lock can also be lost while its process is still running."""

    @abstractmethod
    async def take(self, name: str) -> bool:
        """Try to take a lock without waiting, and return True if this process now holds it.

        Taking a lock that it already holds changes nothing.
        """

    @abstractmethod
    async def release(self, name: str) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def is_taken(self, name: str) -> bool:
        """Return True if another process holds a lock. Do not ask about a lock that we hold."""
        if not await self.take(name):
            return True
        await self.release(name)
        return False


class Runner(ABC):
    """Runs ordinary SQLAlchemy code on a database, without holding up the event loop."""

    engine: Engine

    @abstractmethod
    async def run(self, work: Callable[[Connection], T]) -> T:
        """Call `work` with a connection. Whatever it does not commit is rolled back."""

    async def read(self, query: Executable) -> Rows:
        return await self.run(lambda connection: connection.execute(query).all())

    @abstractmethod
    async def commit(self, work: Callable[[Connection], None]) -> None:
        """Call `work` in a transaction, and commit it."""

    @abstractmethod
    def locks(self) -> Locks: ...

    @abstractmethod
    async def aclose(self) -> None:
        """Close the connections. The runner connects afresh if it is used again."""


class Backend(ABC):
    name: str
    """The name of the database for use in messages, with no password in it."""
    fix: str
    """The advice that is shown when the database cannot be opened."""

    @abstractmethod
    def runner(self) -> Runner: ...

    def exists(self) -> bool:
        """Return False if connecting would create the database."""
        return True

    def prepare(self, connection: Connection) -> None:
        """Apply the backend's own settings, once the database is known to be Gabfest's."""

    def scrub(self, connection: Connection) -> None:
        """Leave no copy in any file of what has been deleted, if the database can."""

    @abstractmethod
    def begin_migration(self, connection: Connection) -> None:
        """Begin a migration's transaction, and lock out any other process that would migrate.

        A migration is all or nothing, and two processes must not both run it.
        """

    def copy_before_migration(self) -> None:
        """Make a copy to go back to, where Gabfest can. An error stops the migration."""
