"""Makes a pack from a file that someone brought, and reports what was left out."""

import re
from dataclasses import dataclass
from pathlib import Path

from bot.messages.text import counted, listed, plain, shortened
from bot.packs.cards import Card
from bot.packs.layout import Layout, find_layout
from bot.packs.reader import (
    MOST_BYTES,
    CardTypes,
    CellError,
    Pack,
    PackError,
    add_card,
    check_count,
    make_card,
    stored_text,
)
from bot.packs.sheets import Sheet, sheets_in

_MOST_FAULTS = 20
_BETWEEN_ITEMS = re.compile(r"(?<!\d)[,/]|[,/](?!\d)")
_EXTRA_CELLS = "there are more cells than columns. Put quotation marks around text with a comma."


@dataclass(frozen=True, slots=True)
class Imported:
    pack: Pack
    rows: list[dict[str, str]]
    """The cells of each card, by column, as they will be stored."""
    skipped: list[str]
    """A message for each bad row, saying what is wrong with it."""
    notes: list[str]
    """Messages about anything else that was left out, or was read under another name."""

    @property
    def text(self) -> str:
        """The pack in its stored form."""
        return stored_text(type(self.pack.cards[0]), self.rows)


def import_file(path: Path, card_types: CardTypes, game: str = "") -> Imported:
    try:
        with path.open("rb") as file:
            return import_pack(file.read(MOST_BYTES + 1), path.name, card_types, game)
    except OSError as error:
        raise PackError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def import_pack(data: bytes, file_name: str, card_types: CardTypes, game: str = "") -> Imported:
    return import_sheets(sheets_in(data, file_name), card_types, game)


def import_sheets(sheets: list[Sheet], card_types: CardTypes, game: str = "") -> Imported:
    layout = find_layout(sheets, card_types, game)
    check_count(len(layout.body))
    while True:
        try:
            return _import_rows(layout)
        except CellError as error:
            called = layout.guessed.pop(error.column)
            layout.columns[layout.columns.index(error.column)] = ""
            layout.notes.append(f"{called} is ignored, since {error}")


def _cells_by_column(layout: Layout, cells: list[str]) -> dict[str, str]:
    """Return a row's cells by column, with | between the items of each list."""
    if len(cells) > len(layout.columns):
        raise CellError("", _EXTRA_CELLS)
    named = {name: cell for name, cell in zip(layout.columns, cells, strict=False) if name}
    for name in layout.card_type.lists:
        if "|" not in named.get(name, "|"):
            named[name] = _BETWEEN_ITEMS.sub("|", named[name])
    return named


def _import_rows(layout: Layout) -> Imported:
    """Make a card of each row of a layout.

    Raise `CellError` if an optional column whose meaning was guessed holds a bad value.
    """
    kind, sheet = layout.card_type, layout.sheet
    cards: dict[str, Card] = {}
    rows, twice, skipped = [], [], list(sheet.skipped)
    for number, cells in layout.body:
        if len(cells) > 1 and [cell.lower() for cell in cells] == layout.header:
            continue  # Two exports pasted together repeat the header.
        try:
            card = make_card(kind, named := _cells_by_column(layout, cells))
        except CellError as error:
            if error.column in layout.guessed and error.column not in kind.needed():
                raise
            skipped.append(f"{sheet.unit} {number}: {error}")
            continue
        if add_card(cards, card):
            rows.append(named)
        else:
            twice.append(f"“{shortened(card.wording, 40)}”")
    if not cards:
        faults = skipped[:_MOST_FAULTS] or ["It has a header but no cards. Add one card to a row."]
        raise PackError(*faults)
    notes = [*sheet.notes, *layout.notes]
    notes += [f"{called} is read as “{ours}”." for ours, called in layout.guessed.items()]
    if twice:
        notes.append(f"{counted(len(twice), 'repeat')} left out: {plain(listed(twice, most=8))}.")
    return Imported(Pack(kind.game, tuple(cards.values())), rows, skipped, notes)
