"""Storing the Daily's results and totals."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields

from sqlalchemy import delete, func, or_, select

from bot.ports.club import DailyRecord, DailyResult, DailyStanding
from storage.access import Access, on_platform
from storage.schema import daily_records, daily_results, daily_spent
from storage.writer import upsert

_RESULT = [field.name for field in fields(DailyResult)]
_RECORD = [field.name for field in fields(DailyRecord)]


class SqlDaily:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def results_of(self, platform: str, player: str, day: int) -> dict[str, DailyResult]:
        query = select(*daily_results.c["community", *_RESULT]).filter_by(player=player, day=day)
        rows = await self._db.read(query.where(on_platform(daily_results, platform)))
        return {community: DailyResult(*result) for community, *result in rows}

    async def results_on(self, community: str, day: int) -> list[DailyResult]:
        query = select(*daily_results.c[*_RESULT]).filter_by(community=community, day=day)
        return [DailyResult(*row) for row in await self._db.read(query.order_by("player"))]

    async def communities_of(self, platform: str, player: str) -> list[str]:
        query = select(daily_records.c.community).filter_by(player=player)
        return [
            r.community
            for r in await self._db.read(query.where(on_platform(daily_records, platform)))
        ]

    async def mark_spent(self, platform: str, player: str, since_day: int) -> None:
        query = select(daily_results.c.day).filter_by(player=player)
        recent = query.where(on_platform(daily_results, platform), daily_results.c.day >= since_day)
        whose = {"platform": platform, "player": player}
        rows = await self._db.read(recent)
        await self._db.write([(upsert(daily_spent), {**whose, "day": row.day}) for row in rows])

    async def is_spent(self, platform: str, player: str, day: int) -> bool:
        query = select(daily_spent).filter_by(platform=platform, player=player, day=day)
        return bool(await self._db.read(query))

    async def forget_spent(self, before_day: int) -> None:
        await self._db.run(delete(daily_spent).where(daily_spent.c.day < before_day))

    async def last_day_played(self, community: str) -> int:
        query = select(func.max(daily_results.c.day)).where(daily_results.c.community == community)
        ((day,),) = await self._db.read(query)
        return int(day or 0)

    async def record(self, community: str, player: str) -> DailyRecord:
        query = select(*daily_records.c[*_RECORD]).filter_by(community=community, player=player)
        return next((DailyRecord(*row) for row in await self._db.read(query)), DailyRecord(player))

    async def save(
        self, community: str, result: DailyResult, records: Sequence[DailyRecord] = ()
    ) -> None:
        rows = [(upsert(daily_results, *_RESULT), asdict(result))]
        rows += [(upsert(daily_records, *_RECORD), asdict(record)) for record in records]
        await self._db.write([(write, {**row, "community": community}) for write, row in rows])

    async def standings(
        self,
        community: str,
        days: range | None,
        top: int,
        asker: str = "",
        channel: str | None = None,
        without: Collection[str] = (),
    ) -> list[DailyStanding]:
        records, results = daily_records.c, daily_results.c
        totals = select(records.player, records.name, records.points, records.days).where(
            records.community == community, records.days > 0
        )
        if days is not None or channel is not None:
            same = (records.community == results.community) & (records.player == results.player)
            totals = (
                select(
                    records.player,
                    records.name,
                    func.sum(results.points).label("points"),
                    func.count().label("days"),
                )
                .join_from(daily_results, daily_records, same)
                .where(results.community == community, results.marks != "")
                .group_by(records.player, records.name)
            )
        if days is not None:
            totals = totals.where(results.day >= days.start, results.day < days.stop)
        if channel is not None:
            totals = totals.where(or_(results.channel == channel, results.player == asker))
        each = totals.where(records.player.not_in(list(without))).subquery()
        ranked = select(
            func.rank().over(order_by=each.c.points.desc()).label("rank"),
            func.row_number().over(order_by=(each.c.points.desc(), each.c.player)).label("row"),
            each,
        ).subquery()
        wanted = or_(ranked.c.row <= top, ranked.c.player == asker)
        rows = await self._db.read(select(ranked).where(wanted).order_by(ranked.c.row))
        return [DailyStanding(r.rank, r.player, r.name, r.points, r.days) for r in rows]
