"""How a game's computer players write and judge."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Generic

from bot.engine.jury import Vote
from bot.engine.phase import G
from bot.games.entries.entry import Entry, Trial


class ComputerPlayer(ABC, Generic[G]):
    @abstractmethod
    def write(self, game: G, side: str, rng: Random) -> str: ...

    def is_salad(self, game: G, entry: Entry) -> bool:
        """Return True if the entry is plainly a heap of words.

        Computer players neither pass such an entry nor pick it as the best.
        """
        return False

    def vote(self, game: G, entry: Entry, trial: Trial | None, rng: Random) -> Vote:
        return "up"

    def objection(self, game: G, entry: Entry, rng: Random) -> tuple[str, str] | None:
        """Return the disputed word and the reason if the computer objects, or else None."""
        return None


class StockLines(ComputerPlayer):
    """A computer player that hands in one of some set lines, and none that is in already."""

    def __init__(self, *lines: str) -> None:
        self._lines = lines

    def write(self, game: Any, side: str, rng: Random) -> str:
        told = {entry.text for entry in game.entries.values()}
        return rng.choice([line for line in self._lines if line not in told] or self._lines)
