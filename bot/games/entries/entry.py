"""The data of a round: its entries, their trials, and the review of a crowd."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.engine.jury import Jury
from bot.engine.transcript import GONE
from bot.games.entries.ballot import Ballot
from bot.games.entries.sums import Sum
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
    """The entry's points before any jury, replaced by what it earned once the round is scored."""
    highlights: tuple[tuple[int, int], ...] = ()
    """The start and end of each stretch of the text that scores, to be shown in bold."""
    number: int = 0
    """The entry's position in the review, or 0 until it has one. Buttons carry only this number."""
    jury: Jury | None = None
    flags: list[str] = field(default_factory=list)
    """The players who have objected to the entry with one tap, and so gave no reason."""
    rejected: bool = False
    forfeit: str = ""
    """Why the entry scores nothing whatever the jury says, or "" if it can score."""
    bonus: int = 0
    """The points that the entry won in the vote for favourites."""

    sum: Sum | None = None
    """How its score was worked out, once a round in which votes decide has been scored."""

    def shown(self) -> Text:
        return Typed(self.text, bold=self.highlights)


@dataclass(slots=True, kw_only=True)
class Trial:
    entry: int
    objector: str
    """The player who objected, or "" if the trial is for one-tap objections or was drawn by lot."""
    reason: str
    word: str = ""
    """The disputed word, if the trial is about a single word."""
    stage: Literal["waiting", "defence", "jury", "decided", "dropped"] = "waiting"
    shown: bool = False
    defence: str = ""
    defender: str = ""
    """Who wrote the defence. In a team, that need not be the entry's author."""
    plea: Literal["", "stand", "concede"] = ""
    jury: Jury
    cross: Jury | None = None
    """The jury for a second question: whether the objector is right about the word."""
    ruling: str = ""
    by_lot: bool = False
    """True if nobody objected, and the entry was called with nothing to lose."""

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
    """The review of a round that has too many entries for everyone to read them all."""

    readings: dict[str, list[int]] = field(default_factory=dict)
    """The numbers of the entries that each player is given to read."""
    picks: Ballot = field(default_factory=Ballot)
    finalists: list[int] = field(default_factory=list)
    seconds_left: float = 0
    """How long the final's vote will last, once any defence has taken its share of the time."""
    long_final: bool = False
    """True if the finalists are too long for one message, so the final takes two."""
