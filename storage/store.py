"""The bot's `Store`, on SQLAlchemy Core."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Self

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import Changes, SavedGame
from storage.access import Access, place_columns, place_of, upsert
from storage.communities import SqlCommunities
from storage.database import open_engine
from storage.memory import SqlMemory
from storage.schema import entries, games, placings, results, seen_cards, sightings, solo_scores
from storage.writer import Write

_REMOVE_GAME = delete(games).where(games.c.id == bindparam("game_id"))


def _writes(game: SavedGame, changes: Changes) -> Iterator[Write]:
    where, community = place_columns(game.place), game.place.community
    row = {"id": game.id, "game": game.game, "state": game.state, "posts": game.posts}
    row |= {**where, "channel_name": game.place.name}
    yield upsert(games, "game", "state", "posts"), {**row, "set_aside": False}
    for deck, cards in changes.seen.items():
        yield (
            upsert(seen_cards, "cards"),
            {"community": community, "deck": deck, "cards": json.dumps(cards)},
        )
    for position, record in enumerate(changes.records):
        yield (
            upsert(entries),
            {**asdict(record), **where, "position": position, "written_at": changes.now},
        )
    for reference, message in changes.sightings:
        yield upsert(sightings), {"reference": reference, "message": message, **where}
    if result := changes.result:
        about = {"community": community, "game": result.game, "finished_at": result.finished_at}
        yield upsert(results), {"id": result.id, "options": result.options, **about}
        for player, score in result.solo:
            solo = {"result": result.id, "community": community, "game": result.game}
            yield upsert(solo_scores), {**solo, "player": player, "score": score}
        for placing in result.placings:
            yield (
                upsert(placings),
                {**asdict(placing), "won": int(placing.won), "result": result.id, **about},
            )


class SqlStore:
    def __init__(self, engine: AsyncEngine) -> None:
        self._db = Access(engine)
        self.memory = SqlMemory(self._db)
        self.communities = SqlCommunities(self._db)

    @classmethod
    async def open(cls, location: str) -> Self:
        return cls(await open_engine(location))

    async def close(self) -> None:
        await self._db.drain()
        await self._db.engine.dispose()

    async def save(self, game: SavedGame, changes: Changes) -> None:
        await self._db.write(list(_writes(game, changes)))

    async def remove(self, game_id: str) -> None:
        await self._db.write([(_REMOVE_GAME, {"game_id": game_id})])

    async def set_aside(self, game_id: str) -> None:
        await self._db.run(update(games).where(games.c.id == game_id).values(set_aside=True))

    async def saved_games(self, platform: str) -> list[SavedGame]:
        ours = games.c.community.startswith(f"{platform}:")
        rows = await self._db.read(select(games).where(ours, ~games.c.set_aside))
        return [SavedGame(row.id, place_of(row), row.game, row.state, row.posts) for row in rows]
