"""The bot's `Store`, implemented with SQLAlchemy Core."""

import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Self

from sqlalchemy import bindparam, delete, func, or_, select, update

from bot.ports.events import Place
from bot.ports.history import Result
from bot.ports.store import Changes, SavedGame
from storage import schema
from storage.access import Access, on_platform, place_columns, saved_game
from storage.backend import Backend, Runner
from storage.board import SqlBoard
from storage.claims import SqlClaims
from storage.club import SqlClub
from storage.communities import SqlCommunities
from storage.daily import SqlDaily
from storage.database import backend_for, explained_errors, open_runner
from storage.history import SqlHistory
from storage.mail import SqlMail
from storage.notices import SqlJobs, SqlNotices, notice_added
from storage.people import SqlPeople, dm_handled
from storage.pictures import SqlPictures
from storage.writer import Write, upsert

_REMOVE_GAME = delete(schema.games).where(schema.games.c.id == bindparam("game_id"))
_PLAY_LETTER = (
    update(schema.letters).where(schema.letters.c.id == bindparam("letter")).values(played=True)
)
_REMOVE_ENTRY = delete(schema.entries).where(schema.entries.c.reference == bindparam("withdrawn"))
_REMOVE_NAMES = delete(schema.named_in).where(schema.named_in.c.game == bindparam("game_id"))
_REMOVE_SEATS = delete(schema.seats).where(schema.seats.c.game == bindparam("game_id"))


def _writes(game: SavedGame, changes: Changes) -> Iterator[Write]:
    where, community = place_columns(game.place), game.place.community
    row = {"id": game.id, "game": game.game, "state": game.state, "posts": game.posts}
    row |= {**where, "channel_name": game.place.name}
    if game.state:
        yield upsert(schema.games, "game", "state", "posts"), {**row, "set_aside": False}
    for player in changes.players:
        yield upsert(schema.seats), {"game": game.id, "player": player, "community": community}
    for letter in changes.letters:
        yield _PLAY_LETTER, {"letter": letter}
    for player, message in changes.dms:
        yield dm_handled(game.place.platform, player, message, changes.now)
    yield from map(notice_added, changes.notices)
    for deck, cards in changes.seen.items():
        yield (
            upsert(schema.seen_cards, "cards"),
            {"community": community, "deck": deck, "cards": json.dumps(cards)},
        )
    for position, record in enumerate(changes.records):
        yield (
            upsert(schema.entries),
            {**asdict(record), **where, "position": position, "written_at": changes.now},
        )
    for reference in changes.withdrawn:
        yield _REMOVE_ENTRY, {"withdrawn": reference}
    for quote in changes.quotes:
        row = {"reference": quote.reference, "message": quote.message, "author": quote.author}
        in_a_dm = {"channel": quote.dm_channel, "thread": ""} if quote.dm_channel else {}
        yield upsert(schema.quotes), {**row, **where, **in_a_dm}
    for message, players in changes.named.items():
        row = {"game": game.id, "message": message, "players": f" {' '.join(players)} "}
        yield upsert(schema.named_in), {**row, **where}
    if changes.result:
        yield from _result_writes(game.place, changes.result)


def _result_writes(place: Place, result: Result) -> Iterator[Write]:
    community = place.community
    about = {"community": community, "game": result.game, "finished_at": result.finished_at}
    yield upsert(schema.results), {"id": result.id, "options": result.options, **about}
    played_in = {"community": community, "channel": result.channel or place.channel}
    for player, score in result.solo:
        solo = {"result": result.id, "community": community, "game": result.game}
        yield upsert(schema.solo_scores), {**solo, "player": player, "score": score}
    for honour in result.honours:
        yield (
            upsert(schema.honours),
            {**asdict(honour), **played_in, "won_at": result.finished_at},
        )
    for player, keys in result.victories.items():
        row = {"result": result.id, "player": player, "keys": " ".join(keys)}
        yield (
            upsert(schema.victories),
            {**row, "community": community, "finished_at": result.finished_at},
        )
    for placing in result.placings:
        yield (
            upsert(schema.placings),
            {**asdict(placing), "won": int(placing.won), "result": result.id} | about | played_in,
        )


class SqlStore:
    def __init__(self, backend: Backend, runner: Runner) -> None:
        self.backend, self.runner = backend, runner
        self._db = Access(runner, backend.scrub)
        self.history, self.board = SqlHistory(self._db), SqlBoard(self._db)
        self.communities = SqlCommunities(self._db)
        self.daily, self.club = SqlDaily(self._db), SqlClub(self._db)
        self.people, self.pictures = SqlPeople(self._db), SqlPictures(self._db)
        self.notices, self.jobs = SqlNotices(self._db), SqlJobs(self._db)
        self.transaction, self.after_commit = self._db.transaction, self._db.after_commit
        self.claims = SqlClaims(self._db, runner.locks())
        self.mail = SqlMail(self._db)

    @classmethod
    async def open(cls, location: str | Backend) -> Self:
        backend = backend_for(location) if isinstance(location, str) else location
        return cls(backend, await open_runner(backend))

    async def close(self) -> None:
        await self._db.drain()
        await self.claims.close()
        await self.runner.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def save(self, game: SavedGame, changes: Changes) -> None:
        await self._db.write(list(_writes(game, changes)))

    async def remove(self, game_id: str) -> None:
        removals = (_REMOVE_GAME, _REMOVE_SEATS, _REMOVE_NAMES)
        await self._db.write([(removal, {"game_id": game_id}) for removal in removals])

    async def set_aside(self, game_id: str) -> None:
        marking = update(schema.games).where(schema.games.c.id == game_id).values(set_aside=True)
        removals = [(one, {"game_id": game_id}) for one in (_REMOVE_SEATS, _REMOVE_NAMES)]
        await self._db.write([(marking, {}), *removals])

    async def saved_games(self, platform: str) -> list[SavedGame]:
        ours = on_platform(schema.games, platform)
        rows = await self._db.read(select(schema.games).where(ours, ~schema.games.c.set_aside))
        return [saved_game(row) for row in rows]

    async def is_empty(self) -> bool:
        """Return True if nothing is stored of any community."""
        has_rows = (select(table).exists() for table in schema.COMMUNITY_TABLES)
        ((holds_any,),) = await self._db.read(select(or_(*has_rows)))
        return not holds_any

    async def count_games(self) -> tuple[int, int]:
        """Return the number of running games and the number of finished games."""
        ((running,),) = await self._db.read(select(func.count()).where(~schema.games.c.set_aside))
        ((finished,),) = await self._db.read(select(func.count(schema.results.c.id)))
        return running, finished


@asynccontextmanager
async def opened(location: str | Backend) -> AsyncIterator[SqlStore]:
    """Open a store for the block, and make any StoreError in the block name the database."""
    async with await SqlStore.open(location) as store:
        with explained_errors(store.backend):
            yield store
