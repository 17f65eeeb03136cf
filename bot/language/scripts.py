"""Finding words in any script, and comparing them without turning one letter into another."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from bot.language.words import SPELLED_EMOJI

_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
"""The scripts that put no spaces between words: Thai, Chinese, Japanese and their neighbours."""
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_STRESS = re.compile("(?<=[aeiouαεηιουωаеиоуыэюя])[\u0300-\u0302]|(?<=е)\u0308")
_POINTS = re.compile("[\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]")
"""The vowel marks of Hebrew and Arabic, which are seldom written."""
_JOINED_BEFORE = re.compile("ו?ש?[בכלמ]?ה?(?=[א-ת])|[وف]?(?:لل|[بكل]?(?:ال)?)(?=[ء-ي])")
_LONGEST_WORD = 200


@cache
def _tokens() -> re.Pattern[str]:
    signs = map(chr, range(0xAD, 0x11400))
    marks = "".join(sign for sign in signs if unicodedata.category(sign) in ("Mn", "Mc", "Cf"))
    marks += "\uff9e\uff9f"  # Half-width Japanese has these as letters of their own.
    letter, unspaced = rf"[^\W_ʼ{_UNSPACED}]", rf"(?=\w)[{_UNSPACED}]"
    return re.compile(
        rf"{SPELLED_EMOJI}|({unspaced}[{marks}]*+|{letter}++(?:[{marks}]{letter}*+)*+)"
    )


def tokens_in(text: str) -> Iterator[re.Match[str]]:
    """Yield the words of a text. Where a script has no spaces, each letter counts as a word.

    An apostrophe ends a word, so that "l'arbre" holds "arbre".
    """
    return (found for found in _tokens().finditer(text) if found[1])


def has_no_spaces(text: str) -> bool:
    """Return True if some of the text is in a script that puts no spaces between words."""
    return _HAS_UNSPACED.search(text) is not None


def lower_case(word: str, language: str = "") -> str:
    """Return a word in small letters, with its accents kept and nothing invisible in it."""
    word = word[:_LONGEST_WORD]  # Putting a long run of accents in order takes quadratic time.
    if language == "tr":
        word = word.replace("I", "ı")
    visible = (sign for sign in word.replace("İ", "i") if unicodedata.category(sign) != "Cf")
    return _POINTS.sub("", unicodedata.normalize("NFKC", "".join(visible))).lower()


def without_stress(word: str) -> str:
    """Take the accents that people often leave out off a word's vowels, as in á, è and ô.

    Marks that make another letter, as in ñ, ü and å, are kept.
    """
    return unicodedata.normalize("NFC", _STRESS.sub("", unicodedata.normalize("NFD", word)))


def bare_forms(word: str) -> set[str]:
    """Return what a word may be without the small words that its script joins to it.

    Korean joins them after a word, and Hebrew and Arabic before it.
    """
    if "가" <= word[:1] <= "힣":
        return {word[:end] for end in range(1, len(word))}
    prefix = _JOINED_BEFORE.match(word)
    return {word[at:] for at in range(1, prefix.end() + 1) if word[at + 1 :]} if prefix else set()
