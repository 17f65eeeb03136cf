"""How a game ends, and what is remembered of earlier games."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.engine.parts import Named
from bot.messages.text import Text, listed, name


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    NEVER_STARTED = "never_started"
    MADE_WAY = "made_way"
    """The lobby was closed so that another game could open in its channel."""
    DESERTED = "deserted"
    IDLE = "idle"
    LEFT_PAUSED = "left_paused"
    HANDED_OVER = "handed_over"
    """The night goes on to its next game. The table replaces a game that ends this way at once."""


@dataclass(slots=True, kw_only=True)
class Past:
    """What the community remembers of this game, as the table opens."""

    best: int | None = None
    """The host's best score, in a solo game."""
    champions: list[Named] = field(default_factory=list)
    """Who won the last game of this kind, or the last night."""
    can_remind: bool = False
    """True on a platform where the bot can remind people of later games."""
    is_ranked: bool = True
    """False if the community ranks only its scheduled games, and this is not one."""
    best_runs: dict[str, int] = field(default_factory=dict)
    """The best score of each group that the host has played in."""
    channel: str = ""
    """The channel that the result belongs to. For a public thread, that is its parent."""

    def champion_names(self) -> Text:
        return listed([name(champion.name) for champion in self.champions], most=6)
