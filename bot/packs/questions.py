"""The types for a question about an imported file, its options, and the answers so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.language.languages import code_for
from bot.messages.text import shortened
from bot.packs.reader import PackError

EVERY_CELL, WHOLE_ROW = "all", "line"
"""The answers that name no column, and mean that each cell, or each whole row, is a card."""


@dataclass(frozen=True, slots=True)
class Answers:
    game: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """For each of our columns, the file's: its heading, its number from 1, or "" for none."""
    has_header: bool | None = None
    language: str = ""

    def with_column(self, ours: str, theirs: str) -> Self:
        return replace(self, columns={**self.columns, ours: theirs})


class Option(NamedTuple):
    label: str
    answers: Answers
    """Everything that is settled once this option is chosen."""
    flag: str = ""
    """How to choose it on the command line."""


class UnclearError(PackError):
    """A file can be read in more than one way, so whoever brought it must choose."""

    def __init__(
        self,
        question: str,
        first_rows: Sequence[str],
        options: Sequence[Option],
        usual: Answers | None = None,
    ) -> None:
        super().__init__(question)
        self.question, self.first_rows, self.options = question, first_rows, options
        self.usual = usual
        """The answers to use where nobody can be asked, if some are likelier than the rest."""


def language_code(typed: str) -> str:
    """Return the code of a language that someone has named, or refuse if it is unknown."""
    if not (code := code_for(typed)):
        fix = "Give its name in English. For any that I lack, say “other”: exact words then count."
        raise PackError(f"I know no language called “{shortened(typed, 40)}”. {fix}")
    return code
