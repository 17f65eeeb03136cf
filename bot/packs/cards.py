"""What all cards share. A card's fields are the columns of its pack."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import BeforeValidator

from bot.language.blocked import spellings_in
from bot.shared_values import SharedValue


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


class Card(SharedValue):
    game: ClassVar[str] = ""
    """The name of its deck."""
    other_names: ClassVar[Mapping[str, str]] = {}
    """For each column, what else people call it, with commas between."""
    lists: ClassVar[tuple[str, ...]] = ()
    """The columns whose lists may be typed with commas or slashes."""

    @property
    @abstractmethod
    def key(self) -> str:
        """What makes this card the same as another, in this pack or any other."""

    @property
    @abstractmethod
    def wording(self) -> str:
        """The words on it that players must use or say."""

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        return spellings_in(self.wording)

    @classmethod
    def columns(cls) -> list[str]:
        return list(cls.model_fields)

    @classmethod
    def needed(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if field.is_required()]

    def next_twin(self) -> Self | None:
        """Another of this card, if a pack may hold several."""
        return None

    def export(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(self.columns()))
