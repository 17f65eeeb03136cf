"""How a game ends, and how earlier ones did."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    NEVER_STARTED = "never_started"
    DESERTED = "deserted"
    IDLE = "idle"
    LEFT_PAUSED = "left_paused"
    HANDED_OVER = "handed_over"
    """To the next game of a night. The table replaces such a game at once."""


@dataclass(slots=True, kw_only=True)
class Past:
    """What the community remembers of this game, as the table opens."""

    best: int | None = None
    """The host's, if it is a solo game."""
    champion: str = ""
