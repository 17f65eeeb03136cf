"""A brief: a line that says what to write."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.language.words import fold
from bot.packs.cards import AnyCase, Card
from bot.packs.deck import Deck


class BriefCard(Card):
    game = "briefs"

    brief: str = Field(max_length=100)
    played_in: Annotated[Literal["", "stories", "court", "icebreaker"], AnyCase] = Field(
        "", alias="game"
    )
    """Stories and Court alike, if it is left out."""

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
