"""Writes that arrive together share one commit, which is what a commit costs."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.faults import log_fault
from bot.store import StoreError
from storage.database import store_errors

Write = tuple[Executable, Mapping[str, Any]]


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queue: list[Write] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, writes: Sequence[Write]) -> None:
        """Returns once all are committed, in order, or raises StoreError with none of them made."""
        done = asyncio.get_running_loop().create_future()
        self._queue += writes
        self._waiting.append(done)
        self._task = self._task or asyncio.create_task(self._run())
        await done

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _run(self) -> None:
        while self._waiting:
            writes, waiting, self._queue, self._waiting = self._queue, self._waiting, [], []
            fault = await self._commit(writes)
            for done in waiting:
                if done.cancelled():
                    continue
                if fault:
                    done.set_exception(StoreError(fault))
                else:
                    done.set_result(None)
        self._task = None

    async def _commit(self, writes: list[Write]) -> str | None:
        try:
            with store_errors():
                async with self._engine.begin() as connection:
                    for statement, run in groupby(writes, key=lambda write: write[0]):
                        await connection.execute(statement, [values for _, values in run])
        except StoreError as error:
            return str(error)
        except Exception as error:
            log_fault("saving", error)
            return type(error).__name__
        return None
