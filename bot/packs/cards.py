"""The kinds of card. A card's fields are the columns of its pack."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from bot.language.words import fold, words_in


def split_cell(cell: object) -> object:
    if isinstance(cell, str):
        return tuple(part.strip() for part in cell.split("|") if part.strip())
    return cell


def _lower(cell: object) -> object:
    return cell.lower() if isinstance(cell, str) else cell


def whole_number(cell: object) -> object:
    """A spreadsheet may save 2 as "2.0", or in much of the world as "2,0"."""
    return cell.replace(",", ".") if isinstance(cell, str) else cell


Listed = BeforeValidator(split_cell)
AnyCase = BeforeValidator(_lower)


class Card(BaseModel):
    model_config = ConfigDict(frozen=True)

    game: ClassVar[str]

    @property
    @abstractmethod
    def key(self) -> str:
        """What makes this card the same as another, in this pack or any other."""

    def export(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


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

    @property
    def key(self) -> str:
        return fold(self.word)


CARD_TYPES: tuple[type[Card], ...] = (WordCard,)
