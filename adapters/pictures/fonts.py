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
def _has(sign: str) -> bool:
    """A sign that the font lacks comes out as the same box as one that no font has."""
    return sign.isspace() or bytes(font(16).getmask(sign)) != bytes(font(16).getmask("\U0010ffff"))


def can_draw(text: str) -> bool:
    return all(map(_has, text))


def drawable(text: str) -> str:
    """Without its emoji. Nothing, if the font lacks a letter: half a word would mislead."""
    if not can_draw("".join(filter(str.isalnum, text))):
        return ""
    return " ".join("".join(filter(_has, text)).split())
