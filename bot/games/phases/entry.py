"""An entry, and what can befall it."""

from typing import Literal

from pydantic import BaseModel

from bot.games.phases.ballot import Ballot
from bot.games.phases.jury import Jury
from bot.text import Bold, Text, Typed

TAKEN_DOWN = "taken down"


class Entry(BaseModel):
    side: str
    author: str
    text: str
    points: int
    """Before any jury, until the round is scored; then what it earned."""
    highlights: list[tuple[int, int]] = []
    """The stretches of the text that score."""
    number: int = 0
    """Its place in the review, which is all that a button knows of it."""
    jury: Jury | None = None
    flags: list[str] = []
    """In a crowd, the readers who say that it makes no sense."""
    rejected: bool = False
    forfeit: str = ""
    """Why it scores nothing, whatever the jury says."""
    bonus: int = 0
    """Won in the vote for favourites."""

    def shown(self) -> Text:
        parts: list[Text] = []
        at = 0
        for start, end in self.highlights:
            parts += [Typed(self.text[at:start]), Bold(Typed(self.text[start:end]))]
            at = end
        return (*parts, Typed(self.text[at:]))


class Trial(BaseModel):
    entry: int
    objector: str
    """Nobody, when readers' flags brought it."""
    reason: str
    word: str = ""
    """The word in question, if it is about one."""
    stage: Literal["waiting", "defence", "jury", "decided", "dropped"] = "waiting"
    shown: bool = False
    defence: str = ""
    plea: Literal["", "stand", "concede"] = ""
    jury: Jury
    cross: Jury | None = None
    """A second question, about the objector."""
    ruling: str = ""

    @property
    def sustained(self) -> bool:
        lost = self.plea == "concede" or bool(self.jury.verdict and self.jury.verdict.rejected)
        return lost and self.stage == "decided"


class Crowd(BaseModel):
    readings: dict[str, list[int]] = {}
    picks: Ballot = Ballot()
    finalists: list[int] = []
    seconds_left: float = 0
