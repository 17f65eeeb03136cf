"""One way to play, whatever the platform: `await ann.presses("Join")`, `room.find("scores")`."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Seen:
    """A message or a form as a player sees it, with the platform's escaping undone."""

    text: str
    buttons: dict[str, str] = field(default_factory=dict)
    handle: Any = None
    is_form: bool = False
    value: str = ""
    choices: tuple[str, ...] = ()
    file: bytes = b""
    values: dict[str, str] = field(default_factory=dict)
    """What the platform sends for each of the choices."""

    def __contains__(self, text):
        return text in self.text


class Player:
    """A platform supplies types, click, fills, dms, says, reacts, unreacts and inbox."""

    taps = 0

    def __init__(self, room, name, player_id):
        self.room, self.name, self.id = room, name, player_id

    async def presses(self, label, on=None):
        on = on or next(m for m in reversed(self.room.messages) if label in m.buttons)
        return await self.click(on, on.buttons[label])

    async def taps_through(self, *labels, on=None):
        """Press each label on the reply to the last. By default, start at the organiser's menu."""
        on = on or await self.types("settings")
        for label in labels:
            assert label in on.buttons, f"{label!r} is not in {list(on.buttons)}:\n{on.text}"
            on = await self.presses(label, on=on)
        return on

    async def writes(self, text):
        return await self.fills(await self.presses("Write"), text)

    async def hands_in(self, text, button="Done"):
        receipt = await self.writes(text)
        await self.presses(button, on=receipt)
        return receipt

    async def thumbs_up(self, message):
        await self.reacts(message, "👍")

    async def thumbs_down(self, message):
        await self.reacts(message, "👎")

    @property
    def side(self):
        return self.room.game.roster.side_of(self.id)

    @property
    def score(self):
        return self.room.game.scores[self.side]


class Room:
    """A platform supplies person, messages, now, time_passes, restart, reception and place."""

    _table = None
    voice = None
    """For the bot, from its next start."""

    def people(self, *names):
        return [self.person(name) for name in names]

    def find(self, text):
        found = [message for message in self.messages if text in message]
        assert found, f"{text!r} is not in:\n" + "\n---\n".join(m.text for m in self.messages[-6:])
        return found[-1]

    def count(self, text):
        return sum(text in message for message in self.messages)

    @property
    def last(self):
        """Leaving out the line that calls a player to their turn."""
        return next(m for m in reversed(self.messages) if ", it is your turn." not in m)

    @property
    def is_free(self):
        return self.place not in self.dispatcher.coordinator.index.by_place

    @property
    def game(self):
        """The game here, or the last one looked at."""
        self._table = self.dispatcher.coordinator.index.by_place.get(self.place) or self._table
        return self._table.game

    @property
    def phase(self):
        return "over" if self.game.ending else self.game.phase_name

    @property
    def seconds_left(self):
        return self.game.clock.left(self.now)

    @property
    def grace(self):
        """How long past its deadline this phase waits for moves that are on their way."""
        waits = self.game.started and not self.game.phase.runs_its_length
        return self.dispatcher.coordinator.context.chat.grace * waits

    async def phase_runs_out(self):
        await self.time_passes(self.seconds_left + self.grace + 0.01)

    async def start(self, command, *names):
        """The first of these people opens a table, the rest join, and the game begins."""
        host, *guests = players = self.people(*names or ("Ann", "Bob", "Cy"))
        await host.types(f"play {command}")
        for guest in guests:
            await guest.presses("Join")
        if not self.game.solo:
            await host.presses("Start")
        assert self.game.started
        return players

    async def all_press(self, label, players):
        step = self.game.step
        for player in players:
            if self.game.step == step and not self.game.ending:
                await player.presses(label)
