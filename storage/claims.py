"""Keeping two processes from serving the same games.

A lock says that a part's holder is alive. A row says who held it last, so that a process which
lost its lock, and was replaced meanwhile, finds out before it can write again.
"""

import asyncio
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection, delete, select, update

from bot.ports.store import Claim, StoreError
from storage.access import Access
from storage.backend import Locks
from storage.schema import claims
from storage.writer import upsert

_CHECK_EVERY = 2


class SqlClaims:
    def __init__(self, db: Access, locks: Locks) -> None:
        self._db, self._locks, self._me = db, locks, secrets.token_hex(8)
        self._mine = select(claims.c.name).where(claims.c.holder == self._me)
        self._held: set[str] = set()
        self._one_at_a_time = asyncio.Lock()
        if locks.can_be_lost:
            db.guard = self._guard

    async def take(self, wanted: Sequence[Claim]) -> bool:
        names = {str(claim) for claim in wanted}
        async with self._one_at_a_time:
            try:
                if all([await self._locks.take(name) for name in names]):
                    if taken := await self._record_holder(wanted):
                        self._held |= names
                    return taken
                return False
            finally:
                for name in names - self._held:
                    await self._locks.release(name)

    async def _record_holder(self, wanted: Sequence[Claim]) -> bool:
        """Record this process as the claims' holder, and return False if they clash.

        They clash with a running process that divides the platform into another number of parts.
        Each process writes its rows before it reads the others', so one of them sees any clash.
        """
        signed = {"holder": self._me, "seen_at": time.time()}
        rows = ({"name": str(c), "platform": c.platform, "parts": c.parts} for c in wanted)
        await self._db.write([(upsert(claims, *signed), row | signed) for row in rows])
        # Shard 0 of 2 has some of the same servers as shard 2 of 4.
        cut_otherwise = select(claims).where(
            claims.c.platform == wanted[0].platform, claims.c.parts != wanted[0].parts
        )
        for row in await self._db.read(cut_otherwise):
            if await self._locks.is_taken(row.name):
                return False
            await self._db.run(
                delete(claims).where(claims.c.name == row.name, claims.c.holder == row.holder)
            )
        return True

    def _guard(self, connection: Connection) -> None:
        """Raise StoreError inside a transaction if another process now holds one of our claims."""
        # The row lock makes a successor wait until this transaction is over.
        if held := set(self._held):
            mine = connection.scalars(self._mine.with_for_update(read=True))
            if not held <= set(mine):
                raise StoreError("another process has taken over")

    async def until_replaced(self) -> None:
        """Wait until another process has taken over a claim. Meanwhile, retake any lost lock."""
        while True:
            await asyncio.sleep(_CHECK_EVERY)
            with suppress(StoreError):
                async with self._one_at_a_time:
                    if not self._held <= {row.name for row in await self._db.read(self._mine)}:
                        return
                    for name in self._held:
                        await self._locks.take(name)

    async def check_writing(self) -> None:
        """Raise StoreError unless the database can be written to."""
        mine = update(claims).where(claims.c.holder == self._me)
        await self._db.run(mine.values(seen_at=time.time()))

    async def held_by_others(self, locks: Locks | None = None) -> list[str]:
        rows = await self._db.read(select(claims.c.name).order_by(claims.c.name))
        names = (row.name for row in rows if row.name not in self._held)
        return [name for name in names if await (locks or self._locks).is_taken(name)]

    async def close(self) -> None:
        await self._locks.close()
