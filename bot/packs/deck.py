"""A kind of card, with the packs of it that come with its games."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from bot.packs.cards import Card
from bot.packs.reader import read_pack


class Case(BaseModel):
    """One input line of `gabfest check`, which a game's referee can answer."""

    @abstractmethod
    def answer(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Deck:
    card: type[Card]
    case: type[Case] | None = None
    main_packs: tuple[str, ...] = ("core",)
    """The packs that are dealt unless builtin=off."""
    folder: Path = Path(__file__).parent / "decks"
    """The folder whose subfolder, named after the deck, holds a UTF-8 CSV file for each pack."""

    reserved: tuple[str, ...] = ()
    """The packs that no table deals. They are read only when they are first needed."""

    @property
    def name(self) -> str:
        return self.card.game

    @cached_property
    def packs(self) -> Mapping[str, tuple[Card, ...]]:
        names = sorted(file.stem for file in (self.folder / self.name).glob("*.csv"))
        return {name: self._read(name) for name in names if name not in self.reserved}

    @cached_property
    def reserved_packs(self) -> Mapping[str, tuple[Card, ...]]:
        return {name: self._read(name) for name in self.reserved}

    def _read(self, pack: str) -> tuple[Card, ...]:
        file = self.folder / self.name / f"{pack}.csv"
        return read_pack(file.read_text("utf-8"), [self.card]).cards

    @property
    def cards(self) -> list[Card]:
        packs = (*self.packs.values(), *self.reserved_packs.values())
        return [card for pack in packs for card in pack]
