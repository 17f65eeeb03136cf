"""The typeface of every picture."""

from functools import cache
from importlib.resources import files

from PIL import ImageFont

_FILE = files("fontpkg_barlow_semi_condensed") / "files" / "BarlowSemiCondensed-SemiBold.ttf"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FILE), size)


def can_draw(text: str) -> bool:
    """A sign that the font lacks comes out as the same box as one that no font has."""
    small = font(16)
    box = bytes(small.getmask("\U0010ffff"))
    return all(sign.isspace() or bytes(small.getmask(sign)) != box for sign in set(text))
