"""A Soundalikes card: a clue, and the phrase that it sounds like."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from bot.language.answers import Accuracy, essence, judge
from bot.language.words import words_in
from bot.packs.cards import AnyCase, Card, Listed

Phrase = Annotated[str, Field(max_length=100)]


class PuzzleCard(Card):
    game = "soundalikes"
    other_names = {
        "clue": "puzzle,gibberish,nonsense,question,prompt,riddle,gab,soundalike,sounds like,front",
        "answer": "solution,phrase,real phrase,meaning,translation,back",
        "level": "difficulty",
        "category": "topic,theme,type",
        "also": "alternative,alternate,alt,other answer,accept,also accept,alias,aliases",
        "hints": "hint",
    }
    lists = ("also",)

    clue: Phrase
    answer: Phrase
    level: Annotated[Literal["", "easy", "hard"], AnyCase] = ""
    category: str = Field("", max_length=40)
    also: Annotated[tuple[Phrase, ...], Listed] = Field((), max_length=10)
    hints: Annotated[tuple[Annotated[str, Field(max_length=150)], ...], Listed] = Field(
        (), max_length=3
    )

    @field_validator("clue", "answer")
    @classmethod
    def _require_words(cls, phrase: str, info: ValidationInfo) -> str:
        if not essence(phrase):
            raise ValueError("has no words in it")
        if info.field_name == "answer" and phrase.lower() == info.data.get("clue", "").lower():
            raise ValueError("is the same as its clue")
        return phrase

    @cached_property
    def key(self) -> str:
        return essence(self.answer)

    @property
    def coaching(self) -> tuple[str, ...]:
        """The card's own hints, or else a hint that runs the clue's words together."""
        return self.hints or (f"Leave no gaps: {'-'.join(words_in(self.clue)).lower()}",)

    @property
    def wording(self) -> str:
        return f"{self.clue}, {self.answer}"

    @property
    def as_played(self) -> str:
        return f"“{self.clue}” sounds like “{self.answer}”"

    @property
    def answers(self) -> tuple[str, ...]:
        return self.answer, *self.also

    def judge(self, guess: str) -> Accuracy:
        return judge(guess, self.clue, self.answers)
