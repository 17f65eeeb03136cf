"""Drawing the final scores: the game's best line, above a podium."""

import io
import json
import re
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from adapters.pictures.fonts import CHALK, INK, TABLE, drawable, drawable_name, face_for, font

_WIDTH, _MARGIN, _PODIUM = 1080, 64, 600
_GOLD, _MINT, _FAINT = "#ffd166", "#a8e8c0", "#b5b0dd"
_STEPS = {1: (_GOLD, 320), 2: ("#d7d9e6", 250), 3: ("#e3a06e", 190)}
_CONFETTI = (_GOLD, _MINT, "#ffc2d1", "#dccbff", "#bfe3ff")
_SIZES, _TALLEST = (92, 78, 66, 56, 48, 40), 620
_MOST_NAMES, _NAME_HEIGHT = 6, 66
_NO_NAME = "(named in the message)"

_Word = tuple[float, int, str, bool]
"""A word that has been laid out: its x position, its row, its text, and whether it scored."""
_Step = tuple[int, list[str], str]
"""A step of the podium: its place, the rows of names above it, and its score."""


def draw_finale(subject: Sequence[str]) -> bytes:
    """Draw the final scores as a PNG, from the JSON in `subject`.

    A line in a script that no font has is left out. The message's text still has it.
    """
    asked = json.loads(subject[0])
    kicker, text, bold, author, votes = asked.get("line") or ("", "", (), "", "")
    size, words = _lay_out_words(text, bold) if drawable(text) else (0, [])
    rows = words[-1][1] + 1 if words else 0
    top = int(270 + rows * size * 1.2) if words else 0
    podium = [(place, _name_rows(names), score) for place, names, score in asked["podium"]]
    height = top + _PODIUM + _NAME_HEIGHT * (max(len(names) for _, names, _ in podium) - 1)
    pen = ImageDraw.Draw(image := Image.new("RGB", (_WIDTH, height), TABLE))
    if words:
        pen.text((_MARGIN, 88), kicker.upper(), _GOLD, font(40), "ls")
        for x, row, word, scored in words:
            place = (_MARGIN + x, 110 + size + row * size * 1.2)
            pen.text(place, word, _GOLD if scored else CHALK, font(size, face_for(text)), "ls")
        credit = " · ".join(filter(None, (drawable_name(author), votes)))
        pen.text(
            (_MARGIN, top - 70),
            credit,
            _MINT,
            _font_that_fits(credit, 52, _WIDTH - 2 * _MARGIN),
            "ls",
        )
    _podium(pen, top, height, podium, drawable(asked["title"]))
    image.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _font_that_fits(text: str, size: int, room: int) -> FreeTypeFont:
    face = face_for(text)
    width = font(size, face).getlength(text) or 1
    return font(max(14, min(size, int(size * room / width))), face)


def _lay_out_words(text: str, bold: Sequence[Sequence[int]]) -> tuple[int, list[_Word]]:
    """Lay text out in rows at the largest font size that fits, and return the size and words.

    A word that is too long for a row is broken.
    """
    found = [
        (word, any(start < match.end() and match.start() < end for start, end in bold))
        for match in re.finditer(r"\S{1,22}", text)
        if (word := drawable(match[0]))
    ]
    face = face_for(text)
    for size in _SIZES:
        words: list[_Word] = []
        x, row, room = 0.0, 0, _WIDTH - 2 * _MARGIN
        for word, scored in found:
            width = font(size, face).getlength(word)
            if x and x + width > room:
                x, row = 0, row + 1
            words.append((x, row, word, scored))
            x += width + size / 4
        if (row + 1) * size * 1.2 <= _TALLEST and all(
            font(size, face).getlength(w) <= room for w, _ in found
        ):
            break
    return size, words


def _name_rows(names: list[str]) -> list[str]:
    """Return the rows above a step: a name on each, and a count of any that do not fit."""
    shown = names if len(names) <= _MOST_NAMES else names[: _MOST_NAMES - 1]
    rows = [drawable_name(name) or _NO_NAME for name in shown]
    return rows if shown == names else [*rows, f"and {len(names) - len(shown)} more"]


def _podium(
    pen: ImageDraw.ImageDraw, top: int, floor: int, podium: list[_Step], title: str
) -> None:
    rng, width = Random(str(podium)), 312
    for _ in range(46):
        centre = (rng.randrange(_WIDTH), top + rng.randrange(10, 100), rng.randrange(5, 13))
        pen.regular_polygon(centre, 5, rng.randrange(72), rng.choice(_CONFETTI))
    pen.text((_WIDTH // 2, top + 165), f"{title} · Gabfest", _FAINT, font(36), "ms")
    for (place, names, score), column in zip(podium, (0, -1, 1), strict=False):
        x = _WIDTH // 2 + column * (width + 16) + (width // 2 if len(podium) == 2 else 0)
        colour, height = _STEPS[place]
        pen.rounded_rectangle(
            (x - width // 2, floor - height, x + width // 2, floor + 30), 24, colour
        )
        for row, name in enumerate(reversed(names)):
            baseline = floor - height - 22 - row * _NAME_HEIGHT
            pen.text((x, baseline), name, CHALK, _font_that_fits(name, 62, width), "ms")
        pen.text((x, floor - height + 92), str(place), INK, font(96), "ms")
        pen.text((x, floor - height + 150), score, INK, font(42), "ms")
