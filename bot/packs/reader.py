"""Reads and writes a pack's stored form: comma-separated, with our column names on line 1.

Files that people bring are read by `importer`, which turns them into this form.
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from bot.language.words import fold
from bot.messages.refusal import Refusal
from bot.messages.text import Typed, lines, shortened, tidy
from bot.packs.cards import Card

MOST_BYTES = 2 * 1024 * 1024
MOST_CARDS = 20_000
_LONGEST_NAME = 24

CardTypes = Collection[type[Card]]


class PackError(Refusal):
    def __init__(self, *faults: str) -> None:
        super().__init__("bad_pack", lines(*map(Typed, faults)))
        self.faults = faults


class CellError(ValueError):
    """A row cannot become a card, because of the cell in `column`."""

    def __init__(self, column: str, problem: str) -> None:
        super().__init__(problem)
        self.column = column


@dataclass(frozen=True)
class Pack:
    game: str
    cards: tuple[Card, ...]

    @cached_property
    def by_key(self) -> Mapping[str, Card]:
        return {card.key: card for card in self.cards}


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise PackError("The pack is over 2 MB. Split it into smaller files.")


def check_count(cards: int) -> None:
    if cards > MOST_CARDS:
        raise PackError(f"The pack has over {MOST_CARDS:,} cards. Split it into smaller files.")


def tidy_cell(cell: str) -> str:
    return " ".join(tidy(cell).split())


def _columns_in(header: str) -> list[str]:
    return [tidy_cell(cell).lower() for cell in next(csv.reader([header]))]


def card_type_for(header: str, card_types: CardTypes) -> type[Card] | None:
    """Return the card type that has exactly these columns, or else the first that they satisfy."""
    columns = _columns_in(header)
    fitting = (kind for kind in card_types if set(kind.needed()) <= set(columns))
    return min(fitting, key=lambda kind: kind.columns() != columns, default=None)


def read_pack(text: str, card_types: CardTypes) -> Pack:
    """Parse a pack in its stored form. Any bad row raises `PackError`."""
    header, _, body = text.partition("\n")
    if (card_type := card_type_for(header, card_types)) is None:
        raise PackError("The pack has no header. Start it with a row that names its columns.")
    columns, rows = _columns_in(header), csv.reader(io.StringIO(body), skipinitialspace=True)
    cards: dict[str, Card] = {}
    try:
        for row in rows:
            if any(cells := list(map(tidy_cell, row))):
                add_card(cards, make_card(card_type, dict(zip(columns, cells, strict=False))))
    except (CellError, csv.Error) as error:
        raise PackError(f"Line {rows.line_num + 1}: {error}") from None
    return Pack(card_type.game, tuple(cards.values()))


def stored_text(card_type: type[Card], rows: Iterable[Mapping[str, str]]) -> str:
    """Return these rows as a pack in its stored form."""
    out = io.StringIO()
    writer = csv.DictWriter(out, card_type.columns(), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def make_card(card_type: type[Card], cells: Mapping[str, str]) -> Card:
    """Make a card from its cells, or raise a `CellError` that explains the first bad one."""
    values = {name: cells[name] for name in card_type.columns() if cells.get(name)}
    try:
        return card_type.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        column = str(first["loc"][0]) if first["loc"] else card_type.needed()[0]
        if first["type"] == "missing":
            problem = f"“{column}” is empty. Fill it in, or remove the row."
            raise CellError(column, problem) from None
        problem = re.sub(r"^(Value error, |Input |String |Tuple |Value )", "", first["msg"])
        problem = "should be a whole number" if first["type"].startswith("int_") else problem
        raise CellError(column, f"{column} “{shortened(values[column], 40)}” {problem}.") from None


def add_card(cards: dict[str, Card], card: Card) -> bool:
    """Add a card under its key, and return False if the pack already had it."""
    while card.key in cards and (twin := card.next_twin()):
        card = twin
    return cards.setdefault(card.key, card) is card


def pack_name(file_name: str, taken: Collection[str]) -> str:
    """Make a name that can be typed in `packs=` from a file's name.

    A name that is in `taken` gets "our-" in front.
    """
    name = "-".join(re.findall(r"[a-z0-9]+", fold(Path(file_name).stem)))[:_LONGEST_NAME] or "pack"
    return f"our-{name}" if name in taken else name


def rows_of(text: str) -> list[dict[str, str]]:
    """Return the rows of a pack in its stored form, by column, without making cards of them."""
    header, _, body = text.partition("\n")
    columns, rows = _columns_in(header), csv.reader(io.StringIO(body), skipinitialspace=True)
    return [dict(zip(columns, row, strict=False)) for row in rows if any(row)]
