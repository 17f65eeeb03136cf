"""How a game ends, how earlier ones did, and what was done to keep order in it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal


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
    can_remind: bool = False
    """It is on a platform where the bot can call people back."""
    best_runs: dict[str, int] = field(default_factory=dict)
    """By group."""
    channel: str = ""
    """The channel that its result belongs to, which for a public thread is the parent."""


Deed = Literal["kicked", "took_over", "hid"]


@dataclass(slots=True, kw_only=True)
class Notice:
    """Something that the channel is told of, with the names of those concerned."""

    number: int
    deed: Deed
    by: str
    whom: str = ""


@dataclass(slots=True, kw_only=True)
class Report:
    by: list[str] = field(default_factory=list)
    held_at: float | None = None
    """When it was taken out of public view."""
    dismissed: bool = False
    votes: dict[str, bool] = field(default_factory=dict)
    """Whether each reader who has looked would hide it."""
