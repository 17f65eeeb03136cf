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
    """A question for `gabfest check`."""

    @abstractmethod
    def answer(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Deck:
    card: type[Card]
    case: type[Case] | None = None
    main_packs: tuple[str, ...] = ("core",)
    """Those that are dealt unless builtin=off."""
    folder: Path = Path(__file__).parent / "decks"
    """It has a folder named after the deck, with a UTF-8 CSV file for each pack."""

    @property
    def name(self) -> str:
        return self.card.game

    @cached_property
    def packs(self) -> Mapping[str, tuple[Card, ...]]:
        files = sorted((self.folder / self.name).glob("*.csv"))
        return {file.stem: read_pack(file.read_text("utf-8"), [self.card]).cards for file in files}

    @property
    def cards(self) -> list[Card]:
        return [card for pack in self.packs.values() for card in pack]
