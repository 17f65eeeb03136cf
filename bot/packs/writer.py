"""Writes cards as a pack that the reader, or a spreadsheet, can open."""

import csv
import io
from collections.abc import Sequence

from bot.packs.cards import Card


def pack_csv(cards: Sequence[Card]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, list(cards[0].export()), lineterminator="\n")
    writer.writeheader()
    for card in cards:
        cells = card.export().items()
        writer.writerow(
            {k: "|".join(cell) if isinstance(cell, list) else cell for k, cell in cells}
        )
    return out.getvalue()
