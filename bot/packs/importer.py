"""Makes a pack from a file that someone brought, and reports what was left out."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import get_origin

from bot.language.languages import is_mostly_english
from bot.messages.text import counted, listed, plain, shortened
from bot.packs.cards import Card
from bot.packs.layout import Layout, find_layout
from bot.packs.questions import Answers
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
from bot.packs.rows import Sheet
from bot.packs.sheets import sheets_in
from bot.packs.word_card import WordCard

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
    def words_of_unknown_language(self) -> list[str]:
        """The pack's words, if most of them are not English and nobody has said what they are."""
        words = [card.word for card in self.pack.cards if isinstance(card, WordCard)]
        is_said = any(row.get("language") for row in self.rows)
        return [] if is_said or is_mostly_english(words) else words

    @property
    def text(self) -> str:
        """The pack in its stored form."""
        return stored_text(type(self.pack.cards[0]), self.rows)


def import_file(path: Path, card_types: CardTypes, answers: Answers) -> Imported:
    try:
        with path.open("rb") as file:
            return import_pack(file.read(MOST_BYTES + 1), path.name, card_types, answers)
    except OSError as error:
        raise PackError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def import_pack(data: bytes, file_name: str, card_types: CardTypes, answers: Answers) -> Imported:
    return import_sheets(sheets_in(data, file_name), card_types, answers)


def import_sheets(sheets: list[Sheet], card_types: CardTypes, answers: Answers) -> Imported:
    layout = find_layout(sheets, card_types, answers)
    check_count(len(layout.body))
    while True:
        try:
            return _import_rows(layout, answers.language)
        except CellError as error:
            called = layout.renamed.pop(error.column)
            layout.columns[layout.columns.index(error.column)] = ""
            layout.notes.append(f"{called} is ignored, since {error}")


def _cells_by_column(layout: Layout, cells: list[str]) -> dict[str, str]:
    """Return a row's cells by column, with | between the items of each list."""
    if len(cells) > len(layout.columns):
        raise CellError("", _EXTRA_CELLS)
    named = {name: cell for name, cell in zip(layout.columns, cells, strict=False) if name}
    for name, cell in named.items():
        field = layout.card_type.model_fields.get(name)
        holds_one = not (field and get_origin(field.annotation) is tuple)
        if layout.sheet.unit == "Item" and cell.endswith("|") and holds_one:  # It is a JSON list.
            named[name], _, others = cell.removesuffix("|").partition("|")
            if others:
                raise CellError(name, f"“{name}” holds a list. Keep one of its items there.")
    for name in layout.card_type.lists:
        if "|" not in named.get(name, "|"):
            named[name] = _BETWEEN_ITEMS.sub("|", named[name])
    return named


def _import_rows(layout: Layout, language: str) -> Imported:
    """Make a card of each row of a layout.

    Raise `CellError` if an optional column that goes by another name holds a bad value.
    """
    kind, sheet = layout.card_type, layout.sheet
    cards: dict[str, Card] = {}
    rows, twice, skipped = [], [], list(sheet.skipped)
    for number, cells, _ in layout.body:
        try:
            named = _cells_by_column(layout, cells)
            named |= {"language": language} if language and kind is WordCard else {}
            card = make_card(kind, named)
        except CellError as error:
            if error.column in layout.renamed and error.column not in kind.needed():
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
    notes += [f"{called} is read as “{ours}”." for ours, called in layout.renamed.items()]
    if twice:
        notes.append(f"{counted(len(twice), 'repeat')} left out: {plain(listed(twice, most=8))}.")
    return Imported(Pack(kind.game, tuple(cards.values())), rows, skipped, notes)
