"""Saves memory by sharing one copy of each immutable value that many games hold at once."""

from functools import lru_cache
from typing import Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationInfo, model_validator

V = TypeVar("V")
_NO_FIELDS: set[str] = set()


@lru_cache(maxsize=8192)
def _first_copy(value: V) -> V:
    return value


class SharedValue(BaseModel):
    """An immutable model whose equal instances become one object when they are read from JSON.

    Games that are loaded from disk then share one copy, as they did before they were saved.
    """

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="after")
    def _shared(self, info: ValidationInfo) -> Self:
        # Nothing asks which fields were given, and a set of them is larger than the card itself.
        object.__setattr__(self, "__pydantic_fields_set__", _NO_FIELDS)
        return _first_copy(self) if info.mode == "json" else self
