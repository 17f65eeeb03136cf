"""Storing the data that keeps the leaderboard fair: recent victories, and voided games."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Executable, Table, delete, func, select, update

from bot.ports.board import RankedGame
from storage.access import Access, in_channels
from storage.leaderboard import ALL_TIME, month_of
from storage.schema import placings, totals, victories, voided_placings
from storage.writer import upsert


def _subtract_from_totals(placing: Any) -> list[Executable]:
    """Return the statements that undo what the trigger added for a placing that is deleted."""
    whose = {name: getattr(placing, name) for name in ("community", "channel", "game", "player")}
    months = totals.c.month.in_((ALL_TIME, month_of(placing.finished_at)))
    best = select(func.coalesce(func.max(placings.c.score), 0)).filter_by(**whose)
    less = {
        "points": totals.c.points - placing.points,
        "wins": totals.c.wins - placing.won,
        "games": totals.c.games - 1,
        "best_score": best.scalar_subquery(),  # Only that of all time is ever read.
    }
    return [
        update(totals).filter_by(**whose).where(months).values(less),
        delete(totals).filter_by(**whose, games=0).where(months),
    ]


class SqlBoard:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def victories_since(self, community: str, since: float) -> list[str]:
        query = select(victories.c["keys"]).filter_by(community=community)
        query = query.where(victories.c.finished_at >= since)
        return [key for (keys,) in await self._db.read(query) for key in keys.split()]

    async def forget_victories(self, before: float) -> None:
        await self._db.run(delete(victories).where(victories.c.finished_at < before))

    async def _rows(self, table: Table, community: str, result: str) -> Sequence[Any]:
        rows = await self._db.read(select(table).filter_by(result=result).order_by("name"))
        return [row for row in rows if row.community == community]

    async def game(self, community: str, result: str) -> RankedGame | None:
        for table in (voided_placings, placings):
            if rows := await self._rows(table, community, result):
                about = result, rows[0].game, rows[0].channel, rows[0].finished_at
                winners = tuple(row.name for row in rows if row.won)
                others = tuple(row.name for row in rows if not row.won)
                return RankedGame(*about, winners, others, is_void=table is voided_placings)
        return None

    async def latest_games(
        self, community: str, channels: Collection[str], most: int
    ) -> list[RankedGame]:
        found: list[Any] = []
        for table in (placings, voided_placings):
            query = select(table.c.finished_at, table.c.result).distinct()
            query = query.filter_by(community=community).where(in_channels(table, channels))
            newest_first = table.c.finished_at.desc(), table.c.result.desc()
            found += await self._db.read(query.order_by(*newest_first).limit(most))
        games = [await self.game(community, row.result) for row in sorted(found)[::-1][:most]]
        return [game for game in games if game]

    async def _move(
        self, community: str, result: str, source: Table, target: Table
    ) -> Sequence[Any]:
        rows = await self._rows(source, community, result)
        await self._db.write([(upsert(target), row._asdict()) for row in rows])
        await self._db.run(delete(source).filter_by(community=community, result=result))
        return rows

    async def void(self, community: str, result: str) -> None:
        async with self._db.transaction():
            for placing in await self._move(community, result, placings, voided_placings):
                await self._db.run(*_subtract_from_totals(placing))

    async def restore(self, community: str, result: str) -> None:
        async with self._db.transaction():
            await self._move(community, result, voided_placings, placings)

    async def first_game_at(self, community: str) -> float | None:
        query = select(func.min(placings.c.finished_at)).filter_by(community=community)
        ((first,),) = await self._db.read(query)
        return float(first) if first else None

    async def channels_played_in(self, community: str, since: float, until: float) -> list[str]:
        query = (
            select(placings.c.channel)
            .filter_by(community=community)
            .where(placings.c.finished_at >= since, placings.c.finished_at < until)
            .group_by(placings.c.channel)
            .order_by(func.count().desc(), placings.c.channel)
        )
        return [row.channel for row in await self._db.read(query) if row.channel]
