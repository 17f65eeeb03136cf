"""What each person has chosen for themselves, in every community on a platform."""

from collections.abc import Collection

from sqlalchemy import delete, select

from storage.access import Access
from storage.schema import dms_off
from storage.writer import upsert


class SqlPeople:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def without_dms(self, platform: str, people: Collection[str]) -> set[str]:
        query = select(dms_off).where(dms_off.c.platform == platform, dms_off.c.player.in_(people))
        return {row.player for row in await self._db.read(query)}

    async def set_dms(self, platform: str, player: str, *, wanted: bool) -> None:
        if wanted:
            await self._db.run(
                delete(dms_off).where(dms_off.c.platform == platform, dms_off.c.player == player)
            )
        else:
            await self._db.write([(upsert(dms_off), {"platform": platform, "player": player})])
