"""What counts as a word, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterator

APOSTROPHES = "'’‘ʼ`´"

# Accents and invisible joiners are part of the word that they sit in.
_LETTERS = r"[^\W_ℹ]++(?:[\u0300-\u036f\u00ad\u200b-\u200d\u2060][^\W_ℹ]*+)*"
# A number is one word, however it is written: 1,000 or 4.50 or 6:00.
WORD = rf"{_LETTERS}(?:(?:[{APOSTROPHES}]|(?<=\d)[.,:/](?=\d)){_LETTERS})*"

_MOUTH = r"[][(){}<>/\\|*$@&#DPpOoSsXx3]"
_SMILEY = (
    rf"(?:[:;=]|(?<!\w)[8BXx])['’]?-{_MOUTH}{{1,5}}(?!\w)"
    r"|(?<!\w)(?:[:;]['’,]?[()DP]|[()]-[:;]|</?3+|o\.O|O\.o"
    r"|-(?:_{1,9}|\.)-|[\^>T;*](?:_{1,9}|[.-])[\^<T;*])(?!\w)"
)

# Emoji that are spelled with letters, digits or dashes: Discord's, Slack's, keycaps, smileys.
SPELLED_EMOJI = (
    rf"<a?:\w{{1,40}}:\d{{1,25}}>|(?<!\w):[a-z0-9_+-]{{1,60}}:|[0-9]\ufe0f?\u20e3|{_SMILEY}"
)

_WORDS = re.compile(rf"{SPELLED_EMOJI}|({WORD})")
# A Roman numeral is matched first, so that it is left alone.
_STRETCHED = re.compile(r"(\b[ivx]+\b)|([a-z])\2{2,}", re.IGNORECASE)
_STRAIGHTEN = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def fold(text: str) -> str:
    """Drop what never matters in a game: case, accents and the shape of an apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # A letter at a time, since putting a long run of accents in order takes quadratic time.
    letters = text.translate(_STRAIGHTEN).casefold()
    parts = "".join(unicodedata.normalize("NFKD", letter) for letter in letters)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def find_words(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _WORDS.finditer(text) if found[1])


def words_in(text: str) -> list[str]:
    """Return the words of a text as they were typed, leaving out emoji."""
    return [word[0] for word in find_words(text)]


def unstretched(text: str) -> list[str]:
    """Return what a text such as "bearrrr" or "goood" may be, with its long runs shortened.

    The list is empty if no letter comes three times running.
    """
    ways = (_STRETCHED.sub(kept, text) for kept in (r"\1\2", r"\1\2\2"))
    return [way for way in ways if way != text]


def is_capitalised(word: str) -> bool:
    return word[:1].isupper()


_VOWEL_SOUND = re.compile(
    r"(?!uni[^dmn]|u[bfkrst][aeiou]|uk|u\b|eu|ewe|onc?e\b)[aeiou]|hour|honest|hono|heir"
    r"|[fhlmnrsx]\b|8|1[18](?!\d)"
)


def article_for(phrase: str) -> str:
    """Return "a" or "an", going by the usual sound of the phrase's start."""
    return "an" if _VOWEL_SOUND.match(fold(phrase)) else "a"


def with_article(phrase: str) -> str:
    return f"{article_for(phrase)} {phrase}"
