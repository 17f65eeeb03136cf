"""The typefaces and the colours of every picture."""

import unicodedata
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from PIL import ImageFont, features

TABLE, CHALK, INK = "#241f45", "#ffffff", "#1a1830"


class Face(Enum):
    """A typeface's package and file. Noto Sans draws Cyrillic and Greek, which Barlow lacks."""

    BARLOW = "fontpkg_barlow_semi_condensed", "BarlowSemiCondensed-SemiBold.ttf"
    NOTO = "fontpkg_noto_sans", "NotoSans[wdth,wght].ttf"


_NOTO_WEIGHT, _NOTO_WIDTH = 600, 80
"""The settings of the variable font that come closest to Barlow's."""


@cache
def font(size: int, face: Face = Face.BARLOW) -> ImageFont.FreeTypeFont:
    package, file = face.value
    loaded = ImageFont.truetype(str(files(package) / "files" / file), size)
    if face is Face.NOTO:
        loaded.set_variation_by_axes([_NOTO_WEIGHT, _NOTO_WIDTH])
    return loaded


@lru_cache(maxsize=4096)
def _has_glyph(sign: str, face: Face) -> bool:
    """Return True if the typeface can draw this character.

    A character that it lacks comes out as the same box as one that no font has.
    """
    if unicodedata.name(sign, "").startswith("DEVANAGARI") and not features.check("raqm"):
        return False  # Without that library, Pillow would put the letters in the wrong order.
    small = font(16, face)
    return sign.isspace() or bytes(small.getmask(sign)) != bytes(small.getmask("\U0010ffff"))


def can_draw(text: str, face: Face = Face.BARLOW) -> bool:
    return all(_has_glyph(sign, face) for sign in text)


def face_for(text: str) -> Face:
    """Return Barlow if it has all the letters and digits of the text, and otherwise Noto Sans."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
    return Face.BARLOW if can_draw(letters) else Face.NOTO


def drawable(text: str) -> str:
    """Return the text in plain letters, without the symbols that its typeface lacks, such as emoji.

    If no typeface has one of its letters or digits, return an empty string: half a word would
    mislead.
    """
    text, face = unicodedata.normalize("NFKC", text), face_for(text)
    if not can_draw("".join(filter(str.isalnum, text)), face):
        return ""
    return " ".join("".join(sign for sign in text if _has_glyph(sign, face)).split())


def drawable_name(name: str) -> str:
    """Return as much of a name as can be drawn, with an ellipsis in place of the missing letters.

    Return an empty string if none of its letters or digits can be drawn.
    """

    def is_missing(sign: str) -> bool:
        return sign.isalnum() and not _has_glyph(sign, Face.NOTO)

    if whole := drawable(name):
        return whole
    runs = groupby(unicodedata.normalize("NFKC", name), is_missing)
    part = drawable("".join("…" if missing else "".join(signs) for missing, signs in runs))
    return part if any(map(str.isalnum, part)) else ""
