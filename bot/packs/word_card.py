"""A Stories card: one word, with its meaning and its forms."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from bot.language.words import fold, words_in
from bot.packs.cards import AnyCase, Card, Listed, whole_number

WordKind = Literal["", "creature", "thing", "stuff", "place", "verb", "action", "describer"]


class WordCard(Card):
    game = "stories"

    word: str = Field(max_length=30)
    points: Annotated[int, BeforeValidator(whole_number)] = Field(1, ge=1, le=2)
    meaning: str = Field("", max_length=150)
    forms: Annotated[tuple[str, ...], Listed] = Field((), max_length=60)
    kind: Annotated[WordKind, AnyCase] = ""

    @field_validator("word")
    @classmethod
    def _one_word(cls, word: str) -> str:
        if words_in(word) != [word]:
            raise ValueError("must be one word, with no spaces or hyphens")
        return word

    @cached_property
    def key(self) -> str:
        return fold(self.word)

    @property
    def wording(self) -> str:
        return self.word
