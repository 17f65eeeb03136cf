"""The decks that come with Gabfest: a folder for each game, a file for each pack."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from bot.packs.cards import Card
from bot.packs.reader import read_pack_file

_DECKS = Path(__file__).parent / "decks"


@cache
def builtin_packs(game: str) -> Mapping[str, tuple[Card, ...]]:
    return {path.stem: read_pack_file(path).cards for path in sorted((_DECKS / game).glob("*.csv"))}


def builtin_cards(game: str) -> list[Card]:
    return [card for pack in builtin_packs(game).values() for card in pack]


def builtin_names() -> set[str]:
    return {path.stem for path in _DECKS.glob("*/*.csv")}
