"""Writes cards as a pack that the reader, or a spreadsheet, can open."""

import csv
import io
from collections.abc import Sequence

from bot.packs.cards import Card


def cells_of(card: Card) -> dict[str, str]:
    """Return a card's cells as text, by column.

    A list whose only item holds a comma or a slash ends in |, so that it is not split when
    imported.
    """
    cells = {}
    for column, value in card.export().items():
        cells[column] = text = "|".join(value) if isinstance(value, list) else str(value)
        if column in card.lists and "|" not in text and {",", "/"} & set(text):
            cells[column] += "|"
    return cells


def _escape_formula(text: str) -> str:
    """Put a space before text that a spreadsheet would run as a formula. Reading drops it."""
    return f" {text}" if text.startswith(("=", "+", "-", "@")) else text


def pack_csv(cards: Sequence[Card]) -> str:
    out = io.StringIO()
    columns = max((list(card.export()) for card in cards), key=len)
    writer = csv.DictWriter(out, columns, lineterminator="\n")
    writer.writeheader()
    for card in cards:
        cells = cells_of(card).items()
        writer.writerow({column: _escape_formula(value) for column, value in cells})
    return out.getvalue()
