"""The database reads, writes and transactions that every part of the store uses."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table, select, true

from bot.ports.events import Place
from bot.ports.store import SavedGame
from storage.backend import Rows, Runner
from storage.errors import store_errors
from storage.schema import facts
from storage.writer import Write, Writer, upsert


def place_columns(place: Place) -> dict[str, str]:
    return {"community": place.community, "channel": place.channel, "thread": place.thread}


def place_of(row: Any) -> Place:
    return Place(row.community, row.channel, getattr(row, "channel_name", ""), row.thread)


def in_channels(table: Table, channels: Collection[str] | None) -> ColumnElement[bool]:
    """Match the rows from these channels, or with None, every row."""
    return true() if channels is None else table.c.channel.in_(list(channels))


def on_platform(table: Table, platform: str) -> ColumnElement[bool]:
    """Match the rows that belong to any community on a platform."""
    return table.c.community.startswith(f"{platform}:")


def saved_game(row: Any) -> SavedGame:
    return SavedGame(row.id, place_of(row), row.game, row.state, row.posts)


def fact(name: str, value: str) -> Write:
    """Return the write that stores a named value about the whole database."""
    return upsert(facts, "value"), {"name": name, "value": value}


@dataclass(slots=True)
class _Transaction:
    writes: list[Write] = field(default_factory=list)
    callbacks: list[Callable[[], None]] = field(default_factory=list)
    erases: bool = False


class Access(Writer):
    """Runs the store's queries, and gathers the writes of a transaction into one commit."""

    def __init__(self, runner: Runner, scrub: Callable[[Connection], None]) -> None:
        super().__init__(runner)
        self._scrub = scrub
        self._transactions: dict[object, _Transaction] = {}
        """The open transaction of each task that has one."""

    def _transaction(self) -> _Transaction | None:
        return self._transactions.get(asyncio.current_task()) if self._transactions else None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        if self._transaction():
            yield
            return
        gathered = self._transactions[asyncio.current_task()] = _Transaction()
        try:
            yield
        finally:
            del self._transactions[asyncio.current_task()]
        await self.write(gathered.writes)
        try:
            if gathered.erases:
                await self._scrub_files()
        finally:
            for callback in gathered.callbacks:
                callback()

    def after_commit(self, callback: Callable[[], None]) -> None:
        if transaction := self._transaction():
            transaction.callbacks.append(callback)
        else:
            callback()

    async def write(self, writes: Sequence[Write]) -> None:
        if transaction := self._transaction():
            transaction.writes += writes
        elif writes:
            await super().write(writes)

    async def read(self, query: Executable) -> Rows:
        with store_errors():
            return await self._runner.read(query)

    async def fact(self, name: str) -> str:
        """Return a named value about the whole database, or an empty string if none is stored."""
        return next((row.value for row in await self.read(select(facts).filter_by(name=name))), "")

    async def run(self, *statements: Executable) -> None:
        await self.write([(statement, {}) for statement in statements])

    async def erase(self, *statements: Executable) -> None:
        """Run statements that delete writing, and leave no trace of it in any file."""
        await self.run(*statements)
        if transaction := self._transaction():
            transaction.erases = True
        else:
            await self._scrub_files()

    async def _scrub_files(self) -> None:
        with store_errors():
            await self._runner.run(self._scrub)
