"""Drawing a hand of Court's cards, four to a row, legible at a phone's width."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from adapters.pictures.fonts import CHALK, INK, TABLE, can_draw, font

_ACROSS, _WIDTH, _HEIGHT, _ROOF, _GAP, _MARGIN = 4, 256, 292, 36, 12, 16
_WORD, _SMALLEST, _POINTS, _LINE = 40, 22, 30, 49
_SUITS = {
    "Small": "#eeeeee", "Link": "#dccbff", "Describer": "#ffc2d1", "Noun": "#ffd98a",
    "Verb": "#a8e8c0", "Name": "#ffcaa5", "Wild": "#bfe3ff",
}  # fmt: skip
_INK = {"": INK, "10": "#0847b8", "20": "#b00c35"}


def draw_hand(subject: Sequence[str]) -> bytes | None:
    """Draw a hand of cards as a PNG, or return None if a word cannot be drawn legibly.

    The subject is a line about scoring, and then each card, written as "Suit|word:|word:10".
    """
    scoring, *cards = subject
    if not can_draw("".join(cards)):
        return None
    rows, used = divmod(len(cards), _ACROSS)
    size = (_ACROSS * (_WIDTH + _GAP) + _GAP, (rows + bool(used)) * (_HEIGHT + _GAP) + _GAP)
    pen = ImageDraw.Draw(image := Image.new("RGB", size, TABLE))
    for number, card in enumerate(cards):
        row, column = divmod(number, _ACROSS)
        if not _card(pen, _GAP + column * (_WIDTH + _GAP), _GAP + row * (_HEIGHT + _GAP), card):
            return None
    if used in (1, 2):
        x, y = (size[0] + used * (_WIDTH + _GAP)) // 2, size[1] - _HEIGHT // 2
        pen.text((x, y - 60), "Your hand", CHALK, font(60), "mm")
        for line, text in enumerate(("One word from each card.", scoring)):
            pen.text((x, y + 8 + 46 * line), text, "#d5d2ec", font(36), "mm")
    image.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _card(pen: ImageDraw.ImageDraw, left: int, top: int, card: str) -> bool:
    """Draw one card, and return False if one of its words would be too small to read."""
    suit, *edges = card.split("|")
    right, eaves, bottom = left + _WIDTH, top + _ROOF, top + _HEIGHT
    corners = [(left, eaves), (left + _WIDTH // 2, top), (right, eaves), (right, bottom)]
    pen.polygon([*corners, (left, bottom)], _SUITS.get(suit, _SUITS["Small"]))
    for line, edge in enumerate(edges):
        word, _, points = edge.rpartition(":")
        y, ink = eaves + _LINE * (line + 1) - 8, _INK[points]
        room = _WIDTH - 2 * _MARGIN - (font(_POINTS).getlength(points) + 6 if points else 0)
        if (size := min(_WORD, int(_WORD * room / font(_WORD).getlength(word)))) < _SMALLEST:
            return False
        pen.text((left + _MARGIN, y), word, ink, font(size), "ls")
        pen.text((right - _MARGIN, y), points, ink, font(_POINTS), "rs")
    return True
