"""Storing who wants DMs, each person's DM channel, and which DMs have been handled."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select, true

from bot.ports.notices import dm_receipt_key
from storage.access import Access
from storage.schema import dm_channels, dms_off, handled_dms, notices
from storage.writer import Write, upsert

_REMOVE_RECEIPT = delete(notices).where(
    notices.c.is_pending == true(), notices.c.key == bindparam("receipt")
)


def dm_handled(platform: str, player: str, message: str, now: float) -> Write:
    row = {"platform": platform, "player": player, "message": message, "handled_at": now}
    return upsert(handled_dms), row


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

    async def dm_channel(self, platform: str, player: str, bot: str) -> str | None:
        query = select(dm_channels).filter_by(platform=platform, player=player, bot=bot)
        return next((row.channel for row in await self._db.read(query)), None)

    async def save_dm_channel(self, platform: str, player: str, bot: str, channel: str) -> None:
        row = {"platform": platform, "player": player, "bot": bot, "channel": channel}
        await self._db.write([(upsert(dm_channels, "channel"), row)])

    async def was_dm_handled(self, platform: str, player: str, message: str) -> bool:
        query = select(handled_dms).filter_by(platform=platform, player=player, message=message)
        return bool(await self._db.read(query))

    async def note_dm_handled(self, platform: str, player: str, message: str, now: float) -> None:
        receipt = _REMOVE_RECEIPT, {"receipt": dm_receipt_key(player, message)}
        await self._db.write([dm_handled(platform, player, message, now), receipt])

    async def dms_recorded_since(self) -> float:
        return float(await self._db.fact("dms recorded since") or 0)

    async def forget_dms_before(self, before: float) -> None:
        await self._db.run(delete(handled_dms).where(handled_dms.c.handled_at < before))
