"""The deck of puzzles, and judging a guess outside a game."""

from typing import Any

from pydantic import Field

from bot.language.answers import judge
from bot.messages.text import tidy
from bot.packs.deck import Case, Deck
from bot.packs.puzzle_card import PuzzleCard


class GuessCase(Case):
    clue: str = Field(max_length=200)
    phrase: str = Field(alias="answer", min_length=1, max_length=200)
    also: list[str] = Field([], max_length=10)
    text: str = Field(max_length=4000)

    def answer(self) -> dict[str, Any]:
        return {"verdict": judge(tidy(self.text), self.clue, (self.phrase, *self.also)).value}


PUZZLES = Deck(
    PuzzleCard, GuessCase, main_packs=("everyday", "names", "sayings"), reserved=("daily",)
)
