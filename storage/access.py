"""Reading and writing, for the parts of the store."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Executable, Row, Table
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.events import Place
from storage.database import store_errors
from storage.writer import Writer


def place_columns(place: Place) -> dict[str, str]:
    return {"community": place.community, "channel": place.channel, "thread": place.thread}


def place_of(row: Any) -> Place:
    return Place(row.community, row.channel, getattr(row, "channel_name", ""), row.thread)


@cache
def upsert(table: Table, *changing: str) -> Executable:
    """An insert that changes these columns of a row that is there already, or else nothing."""
    statement = insert(table)
    if not changing:
        return statement.on_conflict_do_nothing()
    changes = {name: statement.excluded[name] for name in changing}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


class Access(Writer):
    def __init__(self, engine: AsyncEngine) -> None:
        super().__init__(engine)
        self.engine = engine

    async def read(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        with store_errors():
            async with self.engine.connect() as connection:
                return (await connection.execute(query)).all()

    async def run(self, *statements: Executable) -> None:
        await self.write([(statement, {}) for statement in statements])
