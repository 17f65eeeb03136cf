"""How a game ends, and what is remembered of earlier games."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.engine.parts import Named
from bot.messages.text import Text, listed, name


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
    champions: list[Named] = field(default_factory=list)
    """Who won the last game of this kind, or the last night."""
    can_remind: bool = False
    """It is on a platform where the bot can call people back."""
    best_runs: dict[str, int] = field(default_factory=dict)
    """By group."""
    channel: str = ""
    """The channel that its result belongs to, which for a public thread is the parent."""

    def champion_names(self) -> Text:
        return listed([name(champion.name) for champion in self.champions], most=3)
