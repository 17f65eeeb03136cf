"""DMs: working out which game one is for."""

import secrets

from bot.coordinator.remote.tables import RemoteTables
from bot.engine import engine
from bot.engine.phase import Move
from bot.messages.actions import PickAction
from bot.messages.panels import Button, Panel, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import shortened
from bot.ports.events import Person
from bot.recent import Recent

_MOST_GAMES = 10


class DirectMessages:
    def __init__(self, remote_tables: RemoteTables) -> None:
        self._remote_tables = remote_tables
        self._held: Recent[str] = Recent()

    async def deliver(self, person: Person, text: str) -> Reply:
        tables = await self._remote_tables.tables_of(person.id)
        tables = [table for table in tables if table.game.started] or tables[:1]
        if not tables:
            raise Refusal(
                "not_seated",
                "You are not in a game, so I have nowhere to put this. "
                "Press Join on a game in its channel, or start one there with /gab play.",
            )
        if len(tables) == 1:
            return await tables[0].play(Move(person, "say", text=text))
        # Even if only one is taking entries: this may be a late one, meant for another.
        token = secrets.token_hex(4)
        self._held[person.id, token] = text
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
        return self._held.get((person.id, pick.held), "")

    async def pick(self, person: Person, pick: PickAction) -> Reply:
        text = self._held.pop((person.id, pick.held), None)
        if text is None:
            raise Refusal(
                "stale", "I have passed that message on, or no longer have it. Send it again."
            )
        if table := await self._remote_tables.table(pick.game):
            return await table.play(Move(person, "say", text=text, step=pick.step))
        raise engine.game_over()
