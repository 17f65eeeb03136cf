"""DMs: working out which game one is for."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.coordinator.coordinator import Coordinator
from bot.coordinator.dm_replies import send_reply
from bot.coordinator.remote.tables import AnyTable
from bot.coordinator.table.table import Table
from bot.engine import engine
from bot.engine.phase import Move
from bot.language.chatter import is_a_greeting
from bot.messages.actions import PickAction
from bot.messages.panels import Button, Panel, Reply, command_button
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import shortened
from bot.ports.chat import Chat, with_channel
from bot.ports.events import DirectMessage, Person, Place
from bot.ports.store import StoreError
from bot.recent import Recent, Repeats

Handler = Callable[[DirectMessage], Awaitable[Reply]]

_MOST_GAMES = 10
_CANNOT_READ = "That is about a channel that you cannot see."


async def require_reader(chat: Chat, place: Place, person: Person) -> None:
    """Refuse something sent by DM, if its sender cannot read the channel that it is about."""
    if await chat.can_read(place, person.id) is False:
        raise Refusal("cannot_read", _CANNOT_READ)


async def play_by_dm(chat: Chat, table: AnyTable, move: Move) -> Reply:
    """Play a move that came by DM, and say in the reply which game it went to."""
    if await chat.is_shut_out(table.place, move.player):
        return Refusal("cannot_read", _CANNOT_READ).panel(move.text)
    try:
        reply = await table.play(move)
    except Silence:
        raise
    except Refusal as refusal:
        reply = refusal.panel(move.text)
    return with_channel(reply, table.place) if isinstance(reply, Panel) else reply


def _takes_one_word(table: AnyTable, person: Person) -> bool:
    """Return True if the game may take one word from this person, so "help" may be a move.

    The word could be a guess or a card.
    """
    phase = table.game.phase
    return phase.against_the_clock or phase.turn_of(table.game) == person.id


def _admits_onlooker(table: Table, person: Person) -> bool:
    game = table.game
    return game.phase.open_to_onlookers and not (game.ending or person.id in game.roster.banned)


class DirectMessages:
    """Routes each DM to its game, and holds it while the sender picks among several games."""

    def __init__(self, coordinator: Coordinator, menu: Panel) -> None:
        self._index, self._remote_tables = coordinator.index, coordinator.remote_tables
        self._chat, self._menu = coordinator.context.chat, menu
        self.last_seen_at: Recent[str] = Recent()
        """The game in whose channel each person last did something."""
        self._held: Recent[Move] = Recent()
        self._last_held: Move | None = None
        self._context, self._repeats = coordinator.context, Repeats()

    def table_closed(self, table: Table) -> None:
        for player in table.game.roster.seats:
            if self.last_seen_at.get(player) == table.game.id:
                del self.last_seen_at[player]

    async def answer(self, dm: DirectMessage, handle: Handler) -> None:
        """Handle a DM and reply, once, though it may be heard live, again, and read back."""
        people, which = self._context.store.people, (self._chat.platform, dm.person.id, dm.id)
        with suppress(StoreError):  # Handling it will say that the database is out of reach.
            if await people.was_dm_handled(*which):
                return
        if self._repeats.is_repeat(which):
            return
        reply = await handle(dm)
        # One that waits for a game to be picked is read back after a restart, and asked about.
        is_held = self._last_held is not None and self._last_held.dm == dm.id
        if isinstance(reply, Panel):
            await send_reply(self._context, dm.person.id, reply)
        if not is_held:
            await self._note_answered(dm.person.id, dm.id)

    async def _note_answered(self, player: str, dm: str) -> None:
        people, now = self._context.store.people, self._context.time.now()
        with suppress(StoreError):  # At worst it is answered again after a restart.
            await people.note_dm_handled(self._chat.platform, player, dm, now)

    async def receive(self, move: Move) -> Reply:
        person = move.person
        tables = await self._remote_tables.tables_of(person.id)
        tables = [table for table in tables if table.game.started] or tables[:1]
        if is_a_greeting(move.text) and not any(_takes_one_word(t, person) for t in tables):
            return self._menu
        if not tables:
            return await self._from_an_onlooker(move)
        if len(tables) == 1:
            return await play_by_dm(self._chat, tables[0], move)
        # Even if only one is taking entries: this may be a late one, meant for another.
        buttons = self._hold_and_offer_games(move, tables, "{number}. {game}")
        question = (
            "You are in more than one game. Which is this for? It is not entered until you say."
        )
        return Panel(text=question, buttons=buttons)

    def _hold_and_offer_games(
        self, move: Move, tables: Sequence[AnyTable], label: str
    ) -> list[Button]:
        self._held[move.player, (token := secrets.token_hex(4))] = self._last_held = move
        buttons = []
        for number, table in enumerate(tables[-_MOST_GAMES:], 1):
            game = f"{table.game.title} in {table.place.name or 'a channel'}"
            action = str(PickAction(token, table.game.id, table.game.step))
            buttons.append(Button(shortened(label.format(number=number, game=game), 70), action))
        return buttons

    async def _from_an_onlooker(self, move: Move) -> Reply:
        if tables := await self._open_to(move.person):
            offer = "You have not joined yet. Take a seat, and I will hand this in."
            picks = self._hold_and_offer_games(
                move, tables, "{number}. Join {game}" if tables[1:] else "Join {game}"
            )
            raise Refusal("not_seated", offer, *picks)
        raise Refusal(
            "not_seated",
            "You are not in a game, so I have nowhere to put this. "
            "Press Join on a game in its channel, or start one there with /gab play.",
            command_button("Menu", "help"),
        )

    async def _open_to(self, person: Person) -> list[Table]:
        """Return the games that an onlooker could write for, in channels they are known to see."""
        seen = self._index.by_game.get(self.last_seen_at.get(person.id, ""))
        if seen and _admits_onlooker(seen, person):
            return [seen]
        # Where a DM tells their community, a full member sees its open channels.
        home = None if person.guest else await self._chat.dm_place(person.id)
        ours = self._index.of_community(home.community) if home else ()
        tables = islice((table for table in ours if _admits_onlooker(table, person)), _MOST_GAMES)
        return [table for table in list(tables) if await self._chat.is_open(table.place)]

    def held(self, person: Person, pick: PickAction) -> str:
        move = self._held.get((person.id, pick.held))
        return move.text if move else ""

    async def pick(self, person: Person, pick: PickAction) -> Reply:
        move = self._held.pop((person.id, pick.held), None)
        if move is None:
            raise Refusal(
                "stale",
                "That question is out of date, so this press changed nothing. "
                "If I have not confirmed your message, answer my latest question or send it again.",
            )
        try:
            if table := await self._remote_tables.table(pick.game):
                return await play_by_dm(self._chat, table, replace(move, step=pick.step))
            raise engine.game_over()
        finally:
            if move.dm:
                self._context.time.spawn(self._note_answered(move.player, move.dm))
