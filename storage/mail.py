"""Storing the letters that processes send each other, and finding the games that a player is in."""

from sqlalchemy import Select, delete, select

from bot.ports.store import Letter, SavedGame
from storage.access import Access, fact, on_platform, saved_game
from storage.schema import games, letters, seats
from storage.writer import Write, upsert

_LIVE = select(games).where(~games.c.set_aside)


class SqlMail:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def _games(self, query: Select[*tuple[object, ...]]) -> list[SavedGame]:
        return [saved_game(row) for row in await self._db.read(query)]

    async def games_of(self, platform: str, player: str) -> list[SavedGame]:
        theirs = select(seats.c.game).where(seats.c.player == player)
        ours = on_platform(games, platform)
        return await self._games(_LIVE.where(games.c.id.in_(theirs), ours).order_by(games.c.id))

    async def game(self, game_id: str) -> SavedGame | None:
        return next(iter(await self._games(_LIVE.where(games.c.id == game_id))), None)

    async def note_dms_heard(self, platform: str, now: float) -> None:
        await self._db.write([fact(f"{platform} dms heard at", repr(now))])

    async def dms_heard_at(self, platform: str) -> float:
        return float(await self._db.fact(f"{platform} dms heard at") or 0)

    async def waiting(self) -> list[Letter]:
        query = select(*(letters.c[name] for name in Letter._fields))
        return [Letter(*row) for row in await self._db.read(query.order_by(letters.c.sent_at))]

    async def exchange(self, *, remove: Letter | None = None, send: Letter | None = None) -> None:
        writes: list[Write] = [(upsert(letters), send._asdict())] if send else []
        if remove:
            writes.append((delete(letters).where(letters.c.id == remove.id), {}))
        await self._db.write(writes)
