"""Writes cards as a pack that the reader, or a spreadsheet, can open."""

import csv
import io
from collections.abc import Sequence

from bot.packs.cards import Card


def cells_of(card: Card) -> dict[str, str]:
    """A list of one that holds a comma or a slash ends in |, so that it is not split there."""
    cells = {}
    for column, value in card.export().items():
        cells[column] = text = "|".join(value) if isinstance(value, list) else str(value)
        if column in card.lists and "|" not in text and {",", "/"} & set(text):
            cells[column] += "|"
    return cells


def _cell(text: str) -> str:
    """A leading space keeps a spreadsheet from running a cell as a formula. The reader drops it."""
    return f" {text}" if text.startswith(("=", "+", "-", "@")) else text


def pack_csv(cards: Sequence[Card]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, list(cards[0].export()), lineterminator="\n")
    writer.writeheader()
    for card in cards:
        cells = cells_of(card).items()
        writer.writerow({column: _cell(value) for column, value in cells})
    return out.getvalue()
