"""An entry, and what can befall it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.engine.jury import Jury
from bot.engine.transcript import GONE
from bot.games.entries.ballot import Ballot
from bot.messages.text import Text, Typed

TAKEN_DOWN = "taken down"


class Stage(StrEnum):
    """How far a round of entries has got."""

    PLAYING = "playing"
    """Players are writing, reading or judging."""
    OVER = "over"
    """The round has ended in a game that gives out points itself, not through its entries."""
    SCORED = "scored"
    """Each entry holds what it earned."""
    REVEALING = "revealing"
    """The round is scored, and the reveal is telling the result a step at a time."""
    REVEALED = "revealed"


@dataclass(slots=True, kw_only=True)
class Entry:
    side: str
    author: str
    text: str
    points: int
    """Before any jury, until the round is scored; then what it earned."""
    highlights: tuple[tuple[int, int], ...] = ()
    """The stretches of the text that score."""
    number: int = 0
    """Its place in the review, which is all that a button knows of it."""
    jury: Jury | None = None
    flags: list[str] = field(default_factory=list)
    """The readers who say that it makes no sense."""
    rejected: bool = False
    forfeit: str = ""
    """Why it scores nothing, whatever the jury says."""
    bonus: int = 0
    """Won in the vote for favourites."""

    def shown(self) -> Text:
        return Typed(self.text, bold=self.highlights)


@dataclass(slots=True, kw_only=True)
class Trial:
    entry: int
    objector: str
    """Nobody, when readers' flags brought it."""
    reason: str
    word: str = ""
    """The word in question, if it is about one."""
    stage: Literal["waiting", "defence", "jury", "decided", "dropped"] = "waiting"
    shown: bool = False
    defence: str = ""
    defender: str = ""
    """Who wrote the defence. In a team, that need not be the entry's author."""
    plea: Literal["", "stand", "concede"] = ""
    jury: Jury
    cross: Jury | None = None
    """A second question, about the objector."""
    ruling: str = ""

    def remove_reason(self) -> None:
        """Take the reason down, and drop the case unless it has been decided."""
        self.reason = GONE
        if self.stage != "decided":
            self.stage = "dropped"

    @property
    def sustained(self) -> bool:
        lost = self.plea == "concede" or bool(self.jury.verdict and self.jury.verdict.rejected)
        return lost and self.stage == "decided"


@dataclass(slots=True, kw_only=True)
class Crowd:
    readings: dict[str, list[int]] = field(default_factory=dict)
    picks: Ballot = field(default_factory=Ballot)
    finalists: list[int] = field(default_factory=list)
    seconds_left: float = 0
    long_final: bool = False
    """It takes two messages."""
