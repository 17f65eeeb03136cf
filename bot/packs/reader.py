"""Reads a pack in its stored form: CSV with our own header. `importer` reads what people bring."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from bot.language.words import fold
from bot.messages.refusal import Refusal
from bot.messages.text import Typed, lines, shortened, tidy
from bot.packs.cards import Card

MOST_BYTES = 2 * 1024 * 1024
MOST_CARDS = 20_000
HEADER_WITHIN = 20
_LONGEST_NAME = 24

CardTypes = Collection[type[Card]]
_Rows = Iterator[tuple[int, list[str]]]


class PackError(Refusal):
    def __init__(self, *faults: str) -> None:
        super().__init__("bad_pack", lines(*map(Typed, faults)))
        self.faults = faults


class CellError(ValueError):
    def __init__(self, column: str, problem: str) -> None:
        super().__init__(problem)
        self.column = column


@dataclass(frozen=True, slots=True)
class Pack:
    game: str
    cards: tuple[Card, ...]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise PackError("The pack is over 2 MB. Split it into smaller files.")


def check_count(cards: int) -> None:
    if cards > MOST_CARDS:
        raise PackError(f"The pack has over {MOST_CARDS:,} cards. Split it into smaller files.")


def tidy_cell(cell: str) -> str:
    return " ".join(tidy(cell).split())


def separators(text: str, usual: str = ",;\t") -> str:
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    return declared[1] if declared else usual


def read_pack(text: str, card_types: CardTypes) -> Pack:
    card_type, columns, rows = _find_header(text, card_types)
    cards: dict[str, Card] = {}
    for line, cells in rows:
        if [cell.lower() for cell in cells] != columns:  # Two exports may be pasted together.
            try:
                add_card(cards, make_card(card_type, dict(zip(columns, cells, strict=False))))
            except CellError as error:
                raise PackError(f"Line {line}: {error}") from None
    return Pack(card_type.game, tuple(cards.values()))


def stored_text(card_type: type[Card], rows: Iterable[Mapping[str, str]]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, card_type.columns(), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _rows(text: str, separator: str) -> _Rows:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := list(map(tidy_cell, row))):
                yield reader.line_num, cells
    except csv.Error as error:
        raise PackError(f"Line {reader.line_num}: {error}.") from None


def _find_header(text: str, card_types: CardTypes) -> tuple[type[Card], list[str], _Rows]:
    for separator in separators(text):
        rows = _rows(text, separator)
        for _, (_, cells) in zip(range(HEADER_WITHIN), rows, strict=False):
            columns = [cell.lower() for cell in cells]
            for card_type in card_types:
                if set(card_type.needed()) <= set(columns):
                    return card_type, columns, rows
    raise PackError("The pack has no header. Start it with a row that names its columns.")


def make_card(card_type: type[Card], cells: Mapping[str, str]) -> Card:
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
    """False if it is there already."""
    while card.key in cards and (twin := card.next_twin()):
        card = twin
    return cards.setdefault(card.key, card) is card


def pack_name(file_name: str, taken: Collection[str]) -> str:
    """A pack is named after its file, in a form that can be typed in `packs=`."""
    name = "-".join(re.findall(r"[a-z0-9]+", fold(Path(file_name).stem)))[:_LONGEST_NAME] or "pack"
    return f"our-{name}" if name in taken else name
