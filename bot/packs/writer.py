"""Writes cards as a pack that the reader, or a spreadsheet, can open."""

import csv
import io
from collections.abc import Sequence

from bot.packs.cards import Card


def _cell(value: object) -> str:
    """A leading space keeps a spreadsheet from running a cell as a formula. The reader drops it."""
    text = "|".join(value) if isinstance(value, list) else str(value)
    return f" {text}" if text.startswith(("=", "+", "-", "@")) else text


def pack_csv(cards: Sequence[Card]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, list(cards[0].export()), lineterminator="\n")
    writer.writeheader()
    for card in cards:
        cells = card.export().items()
        writer.writerow({column: _cell(value) for column, value in cells})
    return out.getvalue()
