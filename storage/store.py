"""The bot's `Store`, on SQLAlchemy Core."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Self

from sqlalchemy import Executable, Row, Table, bindparam, delete, func, or_, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.events import Place
from bot.ports import Result, SavedGame, Standing
from storage.database import open_engine, store_errors
from storage.schema import games, placings, results, seen_cards
from storage.writer import Write, Writer


def _upsert(table: Table, *changing: str) -> Executable:
    statement = insert(table)
    changes = {name: statement.excluded[name] for name in changing}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


_SAVE_GAME = _upsert(games, "state", "posts")
_SAVE_SEEN = _upsert(seen_cards, "cards")
_ADD_RESULT = insert(results).on_conflict_do_nothing()
_ADD_PLACING = insert(placings).on_conflict_do_nothing()
_REMOVE_GAME = delete(games).where(games.c.id == bindparam("game_id"))
_SET_ASIDE = update(games).where(games.c.id == bindparam("game_id")).values(set_aside=True)


class SqlStore:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._writer = Writer(engine)

    @classmethod
    async def open(cls, location: str) -> Self:
        return cls(await open_engine(location))

    async def close(self) -> None:
        await self._writer.drain()
        await self._engine.dispose()

    async def _read(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        with store_errors():
            async with self._engine.connect() as connection:
                return (await connection.execute(query)).all()

    async def save(
        self, game: SavedGame, seen: Mapping[str, Sequence[str]], result: Result | None
    ) -> None:
        community = game.place.community
        row = {
            "id": game.id,
            "community": community,
            "channel": game.place.channel,
            "thread": game.place.thread,
            "channel_name": game.place.name,
            "game": game.game,
            "state": game.state,
            "posts": game.posts,
            "set_aside": False,
        }
        writes: list[Write] = [(_SAVE_GAME, row)]
        for deck, cards in seen.items():
            writes.append(
                (_SAVE_SEEN, {"community": community, "deck": deck, "cards": json.dumps(cards)})
            )
        if result:
            about = {"community": community, "game": result.game, "finished_at": result.finished_at}
            writes.append((_ADD_RESULT, {"id": game.id, "options": result.options, **about}))
            for placing in result.placings:
                values = {**asdict(placing), "won": int(placing.won), "result": game.id, **about}
                writes.append((_ADD_PLACING, values))
        await self._writer.write(writes)

    async def remove(self, game_id: str) -> None:
        await self._writer.write([(_REMOVE_GAME, {"game_id": game_id})])

    async def set_aside(self, game_id: str) -> None:
        await self._writer.write([(_SET_ASIDE, {"game_id": game_id})])

    async def saved_games(self, platform: str) -> list[SavedGame]:
        ours = games.c.community.startswith(f"{platform}:")
        rows = await self._read(select(games).where(ours, ~games.c.set_aside))
        return [
            SavedGame(
                r.id,
                Place(r.community, r.channel, r.channel_name, r.thread),
                r.game,
                r.state,
                r.posts,
            )
            for r in rows
        ]

    async def seen_cards(self, community: str) -> dict[str, list[str]]:
        rows = await self._read(select(seen_cards).where(seen_cards.c.community == community))
        return {row.deck: json.loads(row.cards) for row in rows}

    async def result(self, community: str, game_id: str) -> Result | None:
        query = select(results).where(results.c.id == game_id, results.c.community == community)
        return next(
            (Result(r.game, r.options, r.finished_at) for r in await self._read(query)), None
        )

    async def communities(self) -> list[str]:
        query = select(placings.c.community).distinct().order_by(placings.c.community)
        return [row.community for row in await self._read(query)]

    async def standings(
        self, community: str, *, game: str | None, since: float, top: int, asker: str = ""
    ) -> list[Standing]:
        points, wins = func.sum(placings.c.points), func.sum(placings.c.won)
        best_first = (points.desc(), wins.desc())
        totals = (
            select(
                func.rank().over(order_by=best_first).label("rank"),
                func.row_number().over(order_by=(*best_first, placings.c.player)).label("row"),
                placings.c.player,
                points.label("points"),
                wins.label("wins"),
                func.count().label("games"),
            )
            .where(placings.c.community == community, placings.c.finished_at >= since)
            .where(*([placings.c.game == game] if game else []))
            .group_by(placings.c.player)
            .subquery()
        )
        latest_name = (
            select(placings.c.name)
            .where(placings.c.community == community, placings.c.player == totals.c.player)
            .order_by(placings.c.finished_at.desc())
            .limit(1)
            .scalar_subquery()
        )
        wanted = or_(totals.c.row <= top, totals.c.player == asker)
        query = select(totals, latest_name.label("name")).where(wanted).order_by(totals.c.row)
        rows = await self._read(query)
        return [Standing(r.rank, r.player, r.name, r.points, r.wins, r.games) for r in rows]
