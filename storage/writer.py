"""Batching writes that arrive together into one commit, since the commit is the costly part."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Table

from bot.faults import log_fault
from bot.ports.store import StoreError
from storage.backend import Runner
from storage.errors import BadRowError, store_errors


class Upsert(NamedTuple):
    table: Table
    changing: tuple[str, ...]


def upsert(table: Table, *changing: str) -> Upsert:
    """Describe an insert that updates the `changing` columns if the row already exists.

    With no such columns, an existing row is left as it is.
    """
    return Upsert(table, changing)


@cache
def _in_dialect(wanted: Upsert, dialect: str) -> Any:
    """Build an upsert's statement for SQLite or PostgreSQL.

    Both databases spell it alike, but SQLAlchemy keeps a class for each.
    """
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(wanted.table)
    if not wanted.changing:
        return insert.on_conflict_do_nothing()
    changes = {name: insert.excluded[name] for name in wanted.changing}
    return insert.on_conflict_do_update(index_elements=list(wanted.table.primary_key), set_=changes)


Write = tuple[Executable | Upsert, Mapping[str, Any]]


class _Job(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.guard: Callable[[Connection], None] | None = None
        """A check that runs first in each transaction, and raises if we may no longer write."""
        self._jobs: list[_Job] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, writes: Sequence[Write]) -> None:
        """Commit these writes in order, or raise StoreError with none of them made."""
        self._jobs.append(job := _Job(writes, asyncio.get_running_loop().create_future()))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        await job.done

    async def drain(self) -> None:
        if self._task and not self._task.done():
            await self._task

    async def _run(self) -> None:
        while self._jobs:
            jobs, self._jobs = self._jobs, []
            await self._commit_jobs(jobs)

    async def _commit_jobs(self, jobs: list[_Job]) -> None:
        fault = await self._commit([write for job in jobs for write in job.writes])
        if isinstance(fault, BadRowError) and len(jobs) > 1:
            for job in jobs:  # One game's bad row must not cost the others their moves.
                await self._commit_jobs([job])
            return
        for job in jobs:
            if job.done.cancelled():
                continue
            if fault:
                job.done.set_exception(StoreError(str(fault)))
            else:
                job.done.set_result(None)

    def _execute(self, writes: list[Write], connection: Connection) -> None:
        if self.guard:
            self.guard(connection)
        for statement, run in groupby(writes, key=lambda write: write[0]):
            if isinstance(statement, Upsert):
                statement = _in_dialect(statement, connection.dialect.name)
            connection.execute(statement, [values for _, values in run])

    async def _commit(self, writes: list[Write]) -> StoreError | None:
        try:
            with store_errors():
                await self._runner.commit(partial(self._execute, writes))
        except BadRowError as error:
            return error
        except StoreError as error:
            # A connection that was opened on a read-only file would stay read-only for ever.
            with suppress(StoreError), store_errors():
                await self._runner.aclose()
            return error
        except Exception as error:
            log_fault("saving", error)
            return BadRowError(type(error).__name__)
        return None
