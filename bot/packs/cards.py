"""The base class of all cards. A card's fields are the columns of its pack."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import BeforeValidator

from bot.language.blocked import spellings_in
from bot.shared_values import SharedValue


def split_cell(cell: object) -> object:
    """Split a cell at each | into a tuple of its items."""
    if isinstance(cell, str):
        return tuple(part.strip() for part in cell.split("|") if part.strip())
    return cell


def _lower(cell: object) -> object:
    return cell.lower() if isinstance(cell, str) else cell


def whole_number(cell: object) -> object:
    """Turn a decimal comma into a point, since a spreadsheet may save 2 as "2,0"."""
    return cell.replace(",", ".") if isinstance(cell, str) else cell


Listed = BeforeValidator(split_cell)
AnyCase = BeforeValidator(_lower)


class Card(SharedValue):
    game: ClassVar[str] = ""
    """The name of the deck that this kind of card belongs to."""
    other_names: ClassVar[Mapping[str, str]] = {}
    """For each column, the other headings that people give it, separated by commas."""
    lists: ClassVar[tuple[str, ...]] = ()
    """The columns whose lists may be typed with commas or slashes."""

    @property
    @abstractmethod
    def key(self) -> str:
        """The text that identifies this card. Cards with one key are the same, in any pack."""

    @property
    @abstractmethod
    def wording(self) -> str:
        """The words on the card that players must use or say."""

    @property
    def as_played(self) -> str:
        """The card in one line, for whoever has just added it to check."""
        return self.wording

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """Every spelling under which a word on the card could be blocked."""
        return spellings_in(self.wording)

    @classmethod
    def columns(cls) -> list[str]:
        return list(cls.model_fields)

    @classmethod
    def needed(cls) -> list[str]:
        """Return the columns that every card must fill in."""
        return [name for name, field in cls.model_fields.items() if field.is_required()]

    def next_twin(self) -> Self | None:
        """Return the next copy of this card, or None if a pack may not hold another."""
        return None

    def export(self) -> dict[str, Any]:
        """Return the card's value for each column, in JSON's types."""
        return self.model_dump(mode="json", include=set(self.columns()))
