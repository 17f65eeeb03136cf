"""How a game's computer players write and judge."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic

from bot.engine.jury import Vote
from bot.engine.phase import G
from bot.games.entries.entry import Entry, Trial


class ComputerPlayer(ABC, Generic[G]):
    @abstractmethod
    def write(self, game: G, side: str, rng: Random) -> str: ...

    def is_salad(self, game: G, entry: Entry) -> bool:
        """Whether it is plainly a heap of words. It is then neither passed nor picked."""
        return False

    def vote(self, game: G, entry: Entry, trial: Trial | None, rng: Random) -> Vote:
        return "up"

    def objection(self, game: G, entry: Entry, rng: Random) -> tuple[str, str] | None:
        """The word and the reason, if it objects to this entry."""
        return None
