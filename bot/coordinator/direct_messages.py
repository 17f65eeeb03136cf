"""DMs: working out which game one is for."""

import secrets
from dataclasses import replace

from bot.coordinator.remote.tables import AnyTable, RemoteTables
from bot.engine import engine
from bot.engine.phase import Move
from bot.messages.actions import PickAction
from bot.messages.panels import Button, Panel, Reply
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import shortened
from bot.ports.chat import with_channel
from bot.ports.events import Person
from bot.recent import Recent

_MOST_GAMES = 10


async def play_by_dm(table: AnyTable, move: Move) -> Reply:
    """The reply says which game it is from."""
    try:
        reply = await table.play(move)
    except Silence:
        raise
    except Refusal as refusal:
        reply = refusal.panel(move.text)
    return with_channel(reply, table.place) if isinstance(reply, Panel) else reply


class DirectMessages:
    def __init__(self, remote_tables: RemoteTables) -> None:
        self._remote_tables = remote_tables
        self._held: Recent[Move] = Recent()

    async def deliver(self, move: Move) -> Reply:
        person = move.person
        tables = await self._remote_tables.tables_of(person.id)
        tables = [table for table in tables if table.game.started] or tables[:1]
        if not tables:
            raise Refusal(
                "not_seated",
                "You are not in a game, so I have nowhere to put this. "
                "Press Join on a game in its channel, or start one there with /gab play.",
            )
        if len(tables) == 1:
            return await play_by_dm(tables[0], move)
        # Even if only one is taking entries: this may be a late one, meant for another.
        token = secrets.token_hex(4)
        self._held[person.id, token] = move
        buttons = (
            Button(
                shortened(f"{number}. {table.game.title} in {table.place.name or 'a channel'}", 70),
                str(PickAction(token, table.game.id, table.game.step)),
            )
            for number, table in enumerate(tables[-_MOST_GAMES:], 1)
        )
        question = (
            "You are in more than one game. Which is this for? It is not entered until you say."
        )
        return Panel(text=question, buttons=tuple(buttons))

    def held(self, person: Person, pick: PickAction) -> str:
        move = self._held.get((person.id, pick.held))
        return move.text if move else ""

    async def pick(self, person: Person, pick: PickAction) -> Reply:
        move = self._held.pop((person.id, pick.held), None)
        if move is None:
            raise Refusal(
                "stale", "I have passed that message on, or no longer have it. Send it again."
            )
        if table := await self._remote_tables.table(pick.game):
            return await play_by_dm(table, replace(move, step=pick.step))
        raise engine.game_over()
