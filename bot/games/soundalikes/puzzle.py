"""A puzzle on the table: its card, its hints, and what has been said about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.language.answers import Accuracy
from bot.messages.panels import Block, Paragraph, headlined
from bot.messages.text import Bold, Text, lines, printed
from bot.packs.puzzle_card import PuzzleCard


def hint_lines(hints: Sequence[str]) -> Text:
    return lines(*(("💡 ", printed(hint)) for hint in hints))


def revealed(card: PuzzleCard) -> Text:
    return (printed(card.clue), " = ", Bold(printed(card.answer)))


@dataclass(slots=True, kw_only=True)
class Solve:
    player: str
    seconds: float
    """Into the puzzle, when it was sent."""
    spoiled: bool = False
    """It was typed in the open, or came after one that was."""


@dataclass(slots=True, kw_only=True)
class Mishearing:
    """A wrong guess that its author has offered to the room."""

    player: str
    text: str
    """Empty once it has been taken down."""

    def remove(self) -> None:
        self.text = ""


@dataclass(slots=True, kw_only=True)
class Puzzle:
    card: PuzzleCard
    step: int = 0
    """The game's, when it was drawn. No other puzzle at the table has it."""
    letter_hints: tuple[str, ...] | None = None
    """With hints=letters, they take the place of the card's coaching."""
    hints: int = 0
    """How many have been given."""
    hinted_at: float = 0
    hint_times: int = 0
    """How often the clock has brought hints."""
    can_be_heard: bool = False
    listeners: list[str] = field(default_factory=list)
    solved_at: float | None = None
    """When the right guess was sent, in a team's turn."""
    solvers: list[str] = field(default_factory=list)
    """The players who got it, in order."""
    solves: list[Solve] = field(default_factory=list)
    """Where everyone answers at once, the fastest first. The host's awards are not among them."""
    spoiled_at: float | None = None
    """How many seconds into it the answer was first typed in the open."""
    spoiled_by: str = ""
    awarded: list[str] = field(default_factory=list)
    """The sides that the host has given it to."""
    mishearings: list[Mishearing] = field(default_factory=list)
    passed: bool = False
    panel: str = ""
    """Where everyone answers at once, the key of the panel that asked it, and is to answer it."""
    judged: Annotated[tuple[str, Accuracy] | None, Field(exclude=True)] = None
    """A guess that got through the chat filter, so that it is not judged again as it is played."""

    def judge(self, guess: str) -> Accuracy:
        return self.judged[1] if self.judged and self.judged[0] == guess else self.card.judge(guess)

    @property
    def first(self) -> Solve | None:
        return next((solve for solve in self.solves if not solve.spoiled), None)

    @property
    def fair_solvers(self) -> list[str]:
        return [solve.player for solve in self.solves if not solve.spoiled]

    @property
    def all_hints(self) -> tuple[str, ...]:
        return self.card.coaching if self.letter_hints is None else self.letter_hints

    def _hints(self) -> Text:
        return hint_lines(self.all_hints[: self.hints])

    def clue(self) -> Text:
        return lines(Bold(printed(self.card.clue)), self._hints())

    def blocks(self, title: str) -> tuple[Block, ...]:
        hints = [Paragraph(self._hints())] if self.hints else []
        return headlined(title, printed(self.card.clue), *hints)

    def revealed(self) -> Text:
        return revealed(self.card)
