"""Storing which uploaded files each message has shown, where a platform keeps files separately."""

from sqlalchemy import delete, select

from bot.ports.events import Place
from storage.access import Access
from storage.schema import pictures
from storage.writer import upsert


def _message_columns(place: Place, message: str) -> dict[str, str]:
    return {"community": place.community, "channel": place.channel, "message": message}


class SqlPictures:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def add(self, place: Place, message: str, file: str) -> None:
        await self._db.write(
            [(upsert(pictures), {**_message_columns(place, message), "file": file})]
        )

    async def files_of(self, place: Place, message: str) -> list[str]:
        query = select(pictures.c.file).filter_by(**_message_columns(place, message))
        return [row.file for row in await self._db.read(query)]

    async def remove(self, place: Place, message: str, file: str) -> None:
        await self._db.run(
            delete(pictures).filter_by(**_message_columns(place, message), file=file)
        )
