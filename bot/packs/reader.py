"""Reads a pack: CSV with a header, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from bot.encoding import decode
from bot.language.words import fold
from bot.messages.refusal import Refusal, nearest
from bot.messages.text import Typed, lines, shortened, tidy
from bot.packs.cards import Card

MOST_BYTES = 2 * 1024 * 1024
MOST_CARDS = 20_000
_LONGEST_NAME = 24
_MOST_FAULTS = 20
_HEADER_WITHIN = 20
_SEPARATORS = ",;\t"

CardTypes = Collection[type[Card]]
_Rows = Iterator[tuple[int, list[str]]]


class PackError(Refusal):
    def __init__(self, *faults: str) -> None:
        super().__init__("bad_pack", lines(*map(Typed, faults)))
        self.faults = faults


@dataclass(frozen=True, slots=True)
class Pack:
    game: str
    cards: tuple[Card, ...]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise PackError("The pack is over 2 MB. Split it into smaller files.")


def pack_text(data: bytes) -> str:
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        fix = "In your spreadsheet, use Save As and pick CSV."
        raise PackError(f"This is a workbook, not CSV. {fix}")
    if (text := decode(data)) is None:
        raise PackError("This is not text that I can read. Save it as CSV, in UTF-8.")
    return text


def read_pack_file(path: Path, card_types: CardTypes) -> Pack:
    try:
        with path.open("rb") as file:
            return read_pack(pack_text(file.read(MOST_BYTES + 1)), card_types)
    except OSError as error:
        raise PackError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_pack(text: str, card_types: CardTypes) -> Pack:
    card_type, columns, rows = _find_header(text, card_types)
    cards: dict[str, Card] = {}
    faults: list[str] = []
    for count, (line, cells) in enumerate(rows, 1):
        if count > MOST_CARDS:
            raise PackError(f"The pack has over {MOST_CARDS:,} cards. Split it into smaller files.")
        if [cell.lower() for cell in cells] == columns:
            continue  # Two exports pasted together repeat the header.
        try:
            card = _card(card_type, columns, cells)
        except ValueError as error:
            faults.append(f"Line {line}: {error}")
            if len(faults) == _MOST_FAULTS:
                raise PackError(*faults, "There may be more. Mend these and try again.") from None
        else:
            while card.key in cards and (twin := card.next_twin()):
                card = twin
            cards.setdefault(card.key, card)
    if faults or not cards:
        raise PackError(*faults or ["The pack has a header but no cards. Add one card to a row."])
    return Pack(card_type.game, tuple(cards.values()))


def _rows(text: str, separator: str) -> _Rows:
    """The rows that hold anything, each with the line on which it starts."""
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # A cell may hold a line break, but not whole rows that a stray quote has swallowed.
            if (
                any(separator in cell.partition("\n")[2] for cell in row)
                or reader.line_num > line + 3
            ):
                raise csv.Error
            cells = [" ".join(tidy(cell).split()) for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise PackError(f"Line {line}: a quotation mark is never closed. Close it.") from None


def _needed(card_type: type[Card]) -> list[str]:
    return [name for name, field in card_type.model_fields.items() if field.is_required()]


def _find_header(text: str, card_types: CardTypes) -> tuple[type[Card], list[str], _Rows]:
    """The header tells the game and the separator. Title rows above it are passed over."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    for separator in declared[1] if declared else _SEPARATORS:
        rows = _rows(text, separator)
        for _, (line, cells) in zip(range(_HEADER_WITHIN), rows, strict=False):
            columns = [cell.lower() for cell in cells]
            for card_type in card_types:
                if set(_needed(card_type)) <= set(columns):
                    _check_columns(card_type, columns, line)
                    return card_type, columns, rows
    headers = "; ".join(f"{', '.join(_needed(kind))} for {kind.game}" for kind in card_types)
    raise PackError(
        f"The pack has no header. Start it with a row that names its columns: {headers}."
    )


def _check_columns(card_type: type[Card], columns: list[str], line: int) -> None:
    """Columns of the author's own are ignored, but one that is nearly ours is a typo."""
    missing = [name for name in card_type.columns() if name not in columns]
    for column in columns:
        if column in card_type.columns():
            if columns.count(column) > 1:
                raise PackError(f"Line {line}: there are two “{column}” columns. Remove one.")
        elif meant := nearest(column, missing, least=0.65):
            raise PackError(f"Line {line}: there is no column “{column}”. Did you mean “{meant}”?")


def _card(card_type: type[Card], columns: list[str], cells: list[str]) -> Card:
    if any(cells[len(columns) :]):
        raise ValueError("there are more cells than columns. Put quotation marks around any text "
                         "that holds a comma.")  # fmt: skip
    pairs = zip(columns, cells, strict=False)
    values = {column: cell for column, cell in pairs if cell and column in card_type.columns()}
    try:
        return card_type.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        column = str(first["loc"][0]) if first["loc"] else _needed(card_type)[0]
        if first["type"] == "missing":
            raise ValueError(f"“{column}” is empty. Fill it in, or remove the row.") from None
        problem = re.sub(r"^(Value error, |Input |String |Tuple |Value )", "", first["msg"])
        problem = "should be a whole number" if first["type"].startswith("int_") else problem
        raise ValueError(f"{column} “{shortened(values[column], 40)}” {problem}.") from None


def pack_name(file_name: str, taken: Collection[str]) -> str:
    """A pack is named after its file, in a form that can be typed in `packs=`."""
    name = "-".join(re.findall(r"[a-z0-9]+", fold(Path(file_name).stem)))[:_LONGEST_NAME] or "pack"
    return f"our-{name}" if name in taken else name
