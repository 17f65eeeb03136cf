"""A brief: a line that says what to write."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from bot.language.words import fold, words_in
from bot.packs.cards import AnyCase, Card
from bot.packs.deck import Deck


class BriefCard(Card):
    game = "briefs"
    other_names = {"brief": "prompt,writing prompt,question,text"}

    brief: str = Field(max_length=100)
    played_in: Annotated[Literal["", "stories", "court", "icebreaker"], AnyCase] = Field(
        "", alias="game"
    )
    """The game that the brief is for. If it is empty, the brief suits Stories and Court."""

    @field_validator("brief")
    @classmethod
    def _require_words(cls, brief: str) -> str:
        if not words_in(brief):
            raise ValueError("needs a word in it")
        return brief

    @classmethod
    def columns(cls) -> list[str]:
        return ["brief", "game"]

    def export(self) -> dict[str, Any]:
        return {"game": self.played_in, "brief": self.brief}

    @cached_property
    def key(self) -> str:
        return f"{self.played_in[:1]}:{fold(self.brief)}"

    @property
    def wording(self) -> str:
        return self.brief


BRIEFS = Deck(BriefCard)
