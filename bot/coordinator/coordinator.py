"""Runs the tables on one platform: opens them, finds them, and brings them back after a restart."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.coordinator.community import Community, CommunityCache
from bot.coordinator.community_packs import packs_needed
from bot.coordinator.context import DM_CONNECTION, PlatformContext
from bot.coordinator.delivery.posts import POSTS, Post, digest_of, hash_of
from bot.coordinator.index import TableIndex
from bot.coordinator.notices.content import Snapshot
from bot.coordinator.notices.notices import Notices
from bot.coordinator.remote.tables import RemoteTables
from bot.coordinator.saved_games import SavedGames
from bot.coordinator.table.table import Table, TableStatus
from bot.engine import engine, views
from bot.engine.game import Game
from bot.engine.lobby import LOBBY
from bot.engine.night import Night
from bot.engine.options import Options
from bot.engine.outcome import Past
from bot.engine.parts import Thread
from bot.engine.phase import Moment, Move
from bot.engine.views import CARD
from bot.faults import log, log_fault
from bot.games import playlist
from bot.games.catalogue import GAMES
from bot.language import dictionary
from bot.messages.panels import PICK_A_GAME, Panel, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import bullets, in_chat, lines
from bot.ports.chat import ChatError, NoThreadError
from bot.ports.communities import Setup
from bot.ports.events import Person, Place
from bot.ports.store import SavedGame, StoreError

T = TypeVar("T")

_RECOUNTS_AT_ONCE = 4
_BATCH = 100
_FLUSH_TIMEOUT = 1
"""Seconds to wait for posts that are on their way, so that they are saved as sent."""
_SET_ASIDE = Panel(
    "This game cannot go on",
    "Something is wrong with it, so I have set it aside. I am sorry. You can start a new one.",
    buttons=(PICK_A_GAME,),
    tone=Tone.WARN,
)


def _batches(waiting: list[T]) -> Iterator[list[T]]:
    """Yield a list in batches, emptying it so that what has been dealt with can be freed."""
    while batch := waiting[:_BATCH]:
        del waiting[:_BATCH]
        yield batch


class Coordinator:
    """Runs one platform's tables, and holds their index, their communities and remote tables."""

    def __init__(self, context: PlatformContext) -> None:
        self.context = context
        self.index = TableIndex()
        self.communities = CommunityCache(context)
        self.notices = Notices(context, self._release_message)
        self.left_alone: set[str] = set()
        """Saved games that could not be resumed at this start, and may be at another."""
        self.remote_tables = RemoteTables(context, self.index)
        self.saved_games = SavedGames(context, self._resume)
        self.on_closed: Callable[[Table], None] = lambda table: None
        self.on_missed_dms: Callable[[Iterable[Table]], None] = lambda tables: None

    async def start(self, *, resume: bool = True) -> None:
        """Load the decks, and resume the saved games: in the background, past 100 communities."""
        GAMES.load_plug_ins()
        await asyncio.to_thread(load_words)
        if resume:
            await self.saved_games.start(then=self._all_resumed)

    def _all_resumed(self) -> None:
        log.info("%s: resumed %d games", self.context.chat.platform, len(self.index.by_game))
        if self.is_connected:
            self._read_votes_back(self.index.by_game.values())
        if self.context.hears_dms:
            self.on_missed_dms(self.index.by_game.values())
        self.remote_tables.start()
        self.context.time.spawn(self.notices.start())

    def _release_message(self, place: Place, message: str) -> bool:
        table = self.index.by_place.get(place)
        return table is None or table.view.outbox.release(message)

    async def _resume(self, saved: SavedGame, setup: Setup) -> None:
        """Resume one saved game. If it is corrupt, set it aside so that it stops no other."""
        try:
            community = self.communities.from_setup(saved.place.community, setup)
            if game := playlist.load_game(saved.game, saved.state):
                await community.packs.prepare(packs_needed(game.options, game.night), setup.seen)
            if game is None or (saved.place in self.index.by_place and not game.ending):
                why = "its channel has another" if game else "it needs a plug-in or a newer Gabfest"
                log.warning("The saved game %s %s is left alone: %s", saved.game, saved.id, why)
                self.left_alone.add(saved.id)
                return
            posts = POSTS.validate_json(saved.posts)
            table = Table(game, saved.place, community, self.context, self, posts)
            self.index.add(table)
            table.resume()
        except StoreError:
            raise  # Nothing is wrong with the game, so it waits for another try.
        except Exception as error:
            log_fault("resuming a saved game", error)
            await self._remove_save(saved.id, saved.place, broken=True)

    async def stop(self) -> None:
        """Stop every table and finish saving. The games stay on disk, to be resumed."""
        self.context.closing = True
        self.context.agenda.stop()
        tables = list(self.index.by_game.values())
        for table in tables:
            table.view.outbox.stop()
        await self.context.time.quiet(_FLUSH_TIMEOUT)
        await asyncio.gather(*(table.flushed() for table in tables))
        for table in tables:
            table.close()

    @property
    def is_connected(self) -> bool:
        return not self.context.offline_since

    @property
    def live_games(self) -> int:
        return len(self.index.by_place)

    @property
    def backlog(self) -> int:
        return sum(table.view.outbox.backlog for table in self.index.by_game.values())

    def went_offline(self, connection: int = 0) -> None:
        if connection not in self.context.offline_since and not self.context.closing:
            self.context.offline_since[connection] = self.context.time.now()
            log.info("%s: not connected; game clocks wait", self._connection_name(connection))

    def came_online(self, connection: int = 0, *, missed_events: bool) -> None:
        context, everyone = self.context, self.index.by_game.values()
        tables = [
            table
            for table in everyone
            if context.partition.connection_of(table.place.community) == connection
        ]
        if missed_events:
            self._read_votes_back(tables)
        if missed_events and connection == DM_CONNECTION:
            for table in everyone:
                table.may_have_missed_dms()
        if (since := context.offline_since.pop(connection, None)) is not None:
            log.info("%s: connected", self._connection_name(connection))
            for table in tables:
                table.came_online(context.time.now() - since)
            context.time.spawn(self._give_time_back(tables))
            context.agenda.try_blocked()
        if connection == DM_CONNECTION and missed_events:
            self.on_missed_dms(everyone)
        if connection == DM_CONNECTION:  # Tables on other connections have been holding on for it.
            for table in set(everyone) - set(tables):
                table.close_if_due()

    def lost_touch_with(self, community: str) -> None:
        """Stop the clocks in a community that is unavailable, or that the bot is not in."""
        self.context.out_of_touch_since.setdefault(community, self.context.time.now())

    def back_in_touch_with(self, community: str) -> None:
        if (since := self.context.out_of_touch_since.pop(community, None)) is None:
            return
        tables = [one for one in self.index.by_game.values() if one.place.community == community]
        self._read_votes_back(tables)
        for table in tables:
            table.view.carry_on()
            table.came_online(self.context.time.now() - since)
        self.context.time.spawn(self._give_time_back(tables))
        self.context.agenda.try_blocked()

    def _connection_name(self, connection: int) -> str:
        return self.context.chat.platform + (f" shard {connection}" if connection else "")

    async def _give_time_back(self, tables: list[Table]) -> None:
        """Give each table back the time that it lost to an outage.

        This goes in batches, so that moves are answered in between. A table with a move goes first.
        """
        for batch in _batches(tables):
            for table in batch:
                if table.status is TableStatus.BACK_ONLINE:
                    table.recover()
            await asyncio.gather(*(table.flushed() for table in batch))

    def _read_votes_back(self, everyone: Iterable[Table]) -> None:
        """Recount these tables' votes, a few tables at a time to spare the rate limit.

        A table whose phase is due to close does not wait its turn.
        """
        tables = deque(everyone)
        for table in tables:
            table.view.votes.may_have_missed_votes()

        def next_table() -> None:
            while tables and not self.context.closing:
                if tables.popleft().recount(then=next_table):
                    return

        for _ in range(_RECOUNTS_AT_ONCE):
            next_table()

    def reactions_cleared(self, place: Place, message: str) -> None:
        for table in self.index.in_channel(place):
            if table.view.outbox.key_of(message):
                table.recount()

    def channel_deleted(self, place: Place) -> None:
        if table := self.index.by_place.get(place):
            self.clear(table)

    def table_at(self, place: Place) -> Table:
        """Return the table in a place, or else that of its only thread game, or refuse.

        Slack's commands do not work in a thread, so those typed in the channel must reach the game.
        """
        if table := self.index.by_place.get(place):
            return table
        if len(threads := self.index.started_from(place)) == 1:
            return threads[0]
        if threads:
            raise Refusal("no_game", "Several threads here have a game. Press Menu in yours.")
        text = in_chat(
            "There is no game in this channel. Start one with /gab play.",
            elsewhere="No game is being played.",
        )
        raise Refusal("no_game", text, PICK_A_GAME)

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
        owner: str = "",
        ends_by: float | None = None,
        game_id: str = "",
    ) -> Reply:
        await self.saved_games.until_resumed(place.community)
        community = await self.communities.of(place.community)
        await community.packs.prepare(packs_needed(options, night))
        title = night.title if night else kind.title
        if (
            table := self._blocking_thread_game(place, host)
            if options.thread
            else self.index.by_place.get(place)
        ):
            return await self._already_open(table, title, host)
        at = Moment(self.context.time.now(), community.dealer)
        seed = secrets.randbits(48) if seed is None else seed
        host = host and replace(
            community.recognised(host), name=community.blocked.masked_name(host.name)
        )
        game = engine.new_game(
            kind,
            game_id or secrets.token_hex(6),
            options,
            host,
            seed,
            at,
            night=night,
            scheduled=scheduled,
            past=past,
            owner=owner,
            ends_by=ends_by,
        )
        if host and game.solo:
            LOBBY.start(game)  # There is nobody to wait for.
        if options.thread and (reply := await self._open_in_a_thread(game, place, community)):
            return reply
        if table := self.index.by_place.get(place):
            return await self._already_open(table, title, host)
        return await self._add_and_post(Table(game, place, community, self.context, self))

    def _blocking_thread_game(self, place: Place, host: Person | None) -> Table | None:
        """Return a thread game here that this host runs or that has not started, if any.

        Such a game blocks a new thread, so that nobody floods a channel.
        """
        games = ((table, table.game) for table in self.index.started_from(place))
        return next(
            (t for t, game in games if host and (game.roster.host == host.id or not game.started)),
            None,
        )

    async def _open_in_a_thread(self, game: Game, place: Place, community: Community) -> Reply:
        """Open a game in a new thread and return the reply, or None if it must be played here.

        If starting the thread failed, the reason is left in `game.thread.failure` for players.
        """
        chat, threaded = (
            self.context.chat,
            game.model_copy(update={"thread": Thread(has_card=True)}, deep=True),
        )
        card = views.card(threaded)
        try:
            if (opened := await chat.open_thread(place, card, hash_of(game.id))) is None:
                return None
        except ChatError as error:
            game.thread.failure = (
                str(error) if isinstance(error, NoThreadError) else "I could not start one."
            )
            return None
        if opened[0].channel != place.channel:
            with suppress(StoreError):  # The platform is then asked.
                await self.context.store.communities.note_thread(opened[0], place.channel)
        table = Table(threaded, opened[0], community, self.context, self)
        table.view.outbox.posts[CARD] = Post(
            message=opened[1], digest=digest_of(card), channel=place.channel
        )
        try:
            return await self._add_and_post(table)
        except Refusal:
            with suppress(ChatError):
                await chat.delete(place, opened[1])
        game.id, game.thread.failure = secrets.token_hex(6), "I could not post in one."
        return None

    async def _add_and_post(self, table: Table) -> Reply:
        self.index.add(table)
        is_up = await table.open()
        game, place = table.game, table.place
        log.info("%s: opened %s %s in %s", place.platform, game.name, game.id, place.community)
        where = " in the thread" if game.thread.has_card else ""
        opened = f"{(game.night or game).title}: your table is open{where}"
        if not is_up:
            return note(f"{opened}, but I cannot post it yet. I am trying.")
        if game.started:
            rules = bullets(*game.rules_in_brief(game.options))
            return note(lines(f"{opened}.", views.why_no_thread(game), rules))
        return note(
            lines(f"{opened}. Press Start when everyone has joined.", views.why_no_thread(game))
        )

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

    # What the tables report.

    def saved(self, table: Table) -> None:
        self.index.update(table)

    def clear(self, table: Table, *, broken: bool = False) -> None:
        if table.game.id in self.index.by_game and not self.context.closing:
            table.close()
            self.index.remove(table)
            game, why = table.game, "set aside" if broken else "no channel"
            log.info(
                "%s: closed %s %s (%s; rounds %d, seats %d)",
                *(table.place.platform, game.name, game.id, game.ending or why),
                *(game.round, len(game.roster.seats)),
            )
            self.context.time.spawn(self._remove_save(game.id, table.place, broken=broken))
            self.on_closed(table)

    async def _remove_save(self, game_id: str, place: Place, *, broken: bool) -> None:
        store = self.context.store
        try:
            if broken:
                async with store.transaction():
                    await store.set_aside(game_id)
                    await self.notices.post(
                        place, f"set-aside/{game_id}", Snapshot(panel=_SET_ASIDE)
                    )
            else:
                await store.remove(game_id)
        except StoreError as error:
            log.error("A game that is over is still on disk, until the next start: %s", error)


def load_words() -> object:
    """Read the word lists and the decks, and rank the deck's words, so that no game has to."""
    ranks = [dictionary.rarity(card.key) for card in GAMES["stories"].deck.cards]
    return dictionary.load(), ranks, [deck.packs for deck in GAMES.decks.values()]
