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
    """How many seconds into the puzzle the right guess was sent."""
    spoiled: bool = False
    """True if the answer was typed in chat, or was sent after someone had typed it there."""


@dataclass(slots=True, kw_only=True)
class Share:
    """How many of a team solved a puzzle, out of its members who have guessed lately."""

    side: str
    solved: int
    out_of: int


@dataclass(slots=True, kw_only=True)
class Mishearing:
    """A wrong guess that its author has asked to have shown with the answer."""

    player: str
    text: str
    """The text of the guess, which is empty once the guess has been removed."""

    def remove(self) -> None:
        self.text = ""


@dataclass(slots=True, kw_only=True)
class Puzzle:
    card: PuzzleCard
    step: int = 0
    """The game's step number when the puzzle was drawn. It is unique at the table."""
    letter_hints: tuple[str, ...] | None = None
    """The hints that replace the card's coaching when the game has hints=letters."""
    hints: int = 0
    """How many hints have been given."""
    hinted_at: float = 0
    hint_times: int = 0
    """How many times the hint alarm has rung. One ring can reveal several hints."""
    can_be_heard: bool = False
    listeners: list[str] = field(default_factory=list)
    solved_at: float | None = None
    """When the right guess was sent, in a team's turn."""
    solvers: list[str] = field(default_factory=list)
    """The players who solved the puzzle, in order."""
    solves: list[Solve] = field(default_factory=list)
    """The timed solves, fastest first, when everyone answers at once. Host awards are left out."""
    shares: list[Share] = field(default_factory=list)
    """Each team's share of solvers, best first, once a team has taken the puzzle by its share."""
    spoiled_at: float | None = None
    """How many seconds into the puzzle the answer was first typed in chat."""
    spoiled_by: str = ""
    awarded: list[str] = field(default_factory=list)
    """The sides to which the host has awarded the puzzle."""
    mishearings: list[Mishearing] = field(default_factory=list)
    passed: bool = False
    panel: str = ""
    """The key of the panel that asked the puzzle and will show its answer. Only heats set it."""
    judged: Annotated[tuple[str, Accuracy] | None, Field(exclude=True)] = None
    """The last guess to pass the chat filter and its verdict, cached to avoid judging it twice."""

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
