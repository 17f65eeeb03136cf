"""Runs the tables on one platform: opens them, finds them, and brings them back after a restart."""

import asyncio
import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from bot.coordinator.club import Clubs
from bot.coordinator.house import House
from bot.coordinator.post_office import PostOffice
from bot.coordinator.posts import POSTS
from bot.coordinator.seating import Seating
from bot.coordinator.table import Table
from bot.events import Person, Place
from bot.faults import log, log_fault
from bot.games import engine
from bot.games.catalogue import GAMES
from bot.games.game import Game
from bot.games.night import Night
from bot.games.options import Options
from bot.games.outcome import Past
from bot.games.phase import Moment, Move
from bot.language import dictionary
from bot.packs.builtin import builtin_packs
from bot.panels import Panel, Reply, Tone, command_button, note
from bot.refusal import Refusal
from bot.store import SavedGame, Setup, StoreError

T = TypeVar("T")

_RECOUNTS_AT_ONCE = 4
_BATCH = 100
_LAST_POSTS = 1
"""Seconds to wait for posts that are on their way, so that they are saved as sent."""
_SET_ASIDE = Panel(
    "This game cannot go on",
    "Something is wrong with it, so I have set it aside. I am sorry. You can start a new one.",
    buttons=(command_button("Pick a game", "help", primary=True),),
    tone=Tone.WARN,
)


def _batches(waiting: list[T]) -> Iterator[list[T]]:
    """It empties the list as it goes, so that what has been dealt with can be freed."""
    while batch := waiting[:_BATCH]:
        del waiting[:_BATCH]
        yield batch


class Coordinator:
    def __init__(self, house: House) -> None:
        self.house = house
        self.seating = Seating()
        self.clubs = Clubs(house)
        self.post_office = PostOffice(house, self.seating)

    async def start(self, *, resume: bool = True) -> None:
        """Load the decks, then resume every saved game. One that is corrupt stops no other."""
        await asyncio.to_thread(load_words)
        if not resume:
            return
        for batch in _batches(await self._saved_games()):
            communities = {saved.place.community for saved in batch}
            setups = await self.house.store.communities.setups(communities)
            for saved in batch:
                await self._resume(saved, setups[saved.place.community])
        log.info("%s: resumed %d games", self.house.chat.platform, len(self.seating.by_game))
        if self.is_connected:
            self._read_votes_back(self.seating.by_game.values())
        self.post_office.start()

    async def _saved_games(self) -> list[SavedGame]:
        games = await self.house.store.saved_games(self.house.chat.platform)
        return [saved for saved in games if self.house.share.owns(saved.place.community)]

    async def _resume(self, saved: SavedGame, setup: Setup) -> None:
        try:
            club = await self.clubs.from_setup(saved.place.community, setup)
            game = GAMES[saved.game].model_validate_json(saved.state)
            posts = POSTS.validate_json(saved.posts)
            table = Table(game, saved.place, club, self.house, self, posts)
            self.seating.add(table)
            table.resume()
        except Exception as error:
            log_fault("resuming a saved game", error)
            await self._put_away(saved.id, broken=True)
            self.house.announce(saved.place, _SET_ASIDE, saved.id)

    async def stop(self) -> None:
        """Finish saving. The games stay on disk, to be resumed."""
        self.house.closing = True
        tables = list(self.seating.by_game.values())
        for table in tables:
            table.stop_sending()
        await self.house.time.quiet(_LAST_POSTS)
        await asyncio.gather(*(table.flushed() for table in tables))
        for table in tables:
            table.halt()

    @property
    def is_connected(self) -> bool:
        return not self.house.offline_since

    @property
    def live_games(self) -> int:
        return len(self.seating.by_place)

    @property
    def backlog(self) -> int:
        return sum(table.backlog for table in self.seating.by_game.values())

    def went_offline(self, line: int = 0) -> None:
        if line not in self.house.offline_since and not self.house.closing:
            self.house.offline_since[line] = self.house.time.now()
            log.info("%s: not connected; game clocks wait", self._line_name(line))

    def came_online(self, line: int = 0, *, missed_events: bool) -> None:
        house, everyone = self.house, self.seating.by_game.values()
        tables = [table for table in everyone if house.share.line_of(table.place.community) == line]
        if missed_events:
            self._read_votes_back(tables)
        if (since := house.offline_since.pop(line, None)) is not None:
            log.info("%s: connected", self._line_name(line))
            for table in tables:
                table.unheard_for = (table.unheard_for or 0) + house.time.now() - since
            house.time.spawn(self._give_time_back(tables))

    def _line_name(self, line: int) -> str:
        return self.house.chat.platform + (f" shard {line}" if line else "")

    async def _give_time_back(self, tables: list[Table]) -> None:
        """A batch at a time, so that moves are answered between. A table with a move goes first."""
        for batch in _batches(tables):
            for table in batch:
                if table.unheard_for is not None:
                    table.recover()
            await asyncio.gather(*(table.flushed() for table in batch))

    def _read_votes_back(self, everyone: Iterable[Table]) -> None:
        """A few tables at a time, to spare the rate limit. One that is due goes at once."""
        tables = deque(everyone)
        for table in tables:
            table.teller.may_have_missed_votes()

        def next_table() -> None:
            while tables and not self.house.closing:
                if tables.popleft().teller.recount(then=next_table):
                    return

        for _ in range(_RECOUNTS_AT_ONCE):
            next_table()

    def reactions_cleared(self, place: Place, message: str) -> None:
        for table in self.seating.in_channel(place):
            if table.shows(message):
                table.teller.recount()

    def channel_deleted(self, place: Place) -> None:
        if table := self.seating.by_place.get(place):
            self.clear(table)

    def table_at(self, place: Place) -> Table:
        if table := self.seating.by_place.get(place):
            return table
        menu = command_button("Pick a game", "help", primary=True)
        raise Refusal(
            "no_game", "There is no game in this channel. Start one with /gab play.", menu
        )

    async def open(
        self,
        place: Place,
        kind: type[Game],
        options: Options,
        host: Person | None,
        seed: int | None = None,
        *,
        night: Night | None = None,
        scheduled: bool = False,
        past: Past | None = None,
    ) -> Reply:
        club = await self.clubs.of(place.community)
        title = night.title if night else kind.title
        if table := self.seating.by_place.get(place):
            return await self._already_open(table, title, host)
        at = Moment(self.house.time.now(), club.dealer)
        seed = secrets.randbits(48) if seed is None else seed
        host = host and replace(host, name=club.blocked.masked_name(host.name))
        game = engine.new_game(
            kind,
            secrets.token_hex(6),
            options,
            host,
            seed,
            at,
            night=night,
            scheduled=scheduled,
            past=past,
        )
        table = Table(game, place, club, self.house, self)
        self.seating.add(table)
        await table.open()
        log.info("%s: opened %s %s in %s", place.platform, game.name, game.id, place.community)
        return note(f"{title}: your table is open. Press Start when everyone has joined.")

    async def _already_open(self, table: Table, title: str, person: Person | None) -> Reply:
        game = table.game
        if person and title == (game.night or game).title and not game.started:
            await table.play(Move(person, "join"))
            return note(f"{title} was already open here, so you have a seat at it.")
        raise Refusal(
            "busy",
            f"A game of {game.title} is on in this channel. Join it, or use another channel.",
            game.button("Join", "join", primary=True),
        )

    # News from the tables.

    def saved(self, table: Table) -> None:
        self.seating.update(table)

    def clear(self, table: Table, *, broken: bool = False) -> None:
        if table.game.id in self.seating.by_game and not self.house.closing:
            table.halt()
            self.seating.remove(table)
            game, why = table.game, "set aside" if broken else "no channel"
            log.info(
                "%s: closed %s %s (%s; rounds %d, seats %d)",
                *(table.place.platform, game.name, game.id, game.ending or why),
                *(game.round, len(game.roster.seats)),
            )
            self.house.time.spawn(self._put_away(table.game.id, broken=broken))
            if broken:
                self.house.announce(table.place, _SET_ASIDE, table.game.id)

    async def _put_away(self, game_id: str, *, broken: bool) -> None:
        store = self.house.store
        try:
            await (store.set_aside(game_id) if broken else store.remove(game_id))
        except StoreError as error:
            log.error("A game that is over is still on disk, until the next start: %s", error)


def load_words() -> None:
    dictionary.load()
    for game in GAMES.values():
        builtin_packs(game.deck)
