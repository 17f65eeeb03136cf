"""The typeface and the colours of every picture."""

from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

TABLE, CHALK, INK = "#241f45", "#ffffff", "#1a1830"
_FILE = files("fontpkg_barlow_semi_condensed") / "files" / "BarlowSemiCondensed-SemiBold.ttf"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FILE), size)


@lru_cache(maxsize=4096)
def _has_glyph(sign: str) -> bool:
    """Return True if the font can draw this character.

    A character that the font lacks comes out as the same box as one that no font has.
    """
    return sign.isspace() or bytes(font(16).getmask(sign)) != bytes(font(16).getmask("\U0010ffff"))


def can_draw(text: str) -> bool:
    return all(map(_has_glyph, text))


def drawable(text: str) -> str:
    """Return the text without the symbols that the font lacks, such as emoji.

    If the font lacks a letter or a digit, return an empty string: half a word would mislead.
    """
    if not can_draw("".join(filter(str.isalnum, text))):
        return ""
    return " ".join("".join(filter(_has_glyph, text)).split())
