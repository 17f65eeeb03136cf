"""Splitting a story into sentences, and telling its names from its other words.

A stop that may not be meant as one ("etc.", "(really!)") is doubtful. It is read in the writer's
favour: it ends no sentence, and it still breaks a row and excuses a capital.
"""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from bot.language.dictionary import is_word
from bot.language.words import SPELLED_EMOJI, WORD, is_capitalised

_TITLE = r"(?:(?i:mrs?|ms|mx|dr|prof|sgt|capt|lt)|St|Mt|Rev|Gen|Col|Sen|Gov|Fr)"
_PIECES = re.compile(
    rf"""(?!\ )(?:  # Spaces and plain words are most of a story, so they are settled first.
    (?P<plain>[a-z]++(?=\ ))
    |(?P<address>(?:https?://|www\.)\S*[\w/])
    |(?P<emoji>{SPELLED_EMOJI})
    |(?P<title>{_TITLE}\.(?!\.))
    |(?P<number>(?<![^\s$])\.\d+)
    |(?P<word>{WORD})
    |(?P<pause>\.{{2,}}|\.(?:\ \.){{2,}}|[…,\-\u2010-\u2015])
    |(?P<stop>[.!?‼⁉⁇⁈‽。！？][!?]*+)
    |(?P<aside>[(\[](?=[^()\[\]]{{0,120}}[)\]])))""",
    re.VERBOSE,
)
_END_OF_ASIDE = re.compile(r"[)\]]")
_SPEECH_TAG = re.compile(
    r"""[*_~]{0,3}["'’”»][*_~,]{0,3}\s(?:(?:[a-z'’]{1,20}\ ){0,4}|(?:[A-Z][\w.]{0,20}\ ){1,2})
    (?:\w{2,20}ed|sa(?:id|ys|ng)|told|tells|asks|went|goes|thought|wrote|read|came|began|spat|swore
      |crie[sd]|shouts|yells|screams|whispers|replies)\b""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"[^\W\d_aI]|[^\W\d_aeiouy]{2,5}|etc|approx|inc|co|corp|bros|ave|dept|est|esp|misc|min|max|oz"
    r"|jan|feb|apr|aug|sept?|oct|nov|dec|tues?|thurs?|fri|vol|fig|al|ph",
    re.IGNORECASE,
)
_EXCUSES_A_CAPITAL = re.compile(r"""[\n:…]|\.\.|(?:[“‘«„(]\s*|["'’”])[*_~]*$""")
_SMALL_WORDS = frozenset(
    "a an the and but or nor as at by for from in into of off on onto over so to up vs with".split()
)
_FEWEST_HEADLINE_CAPITALS = 3
"""The fewest capitalised words that make a line a headline."""


@dataclass(slots=True)
class Word:
    text: str
    start: int
    is_name: bool = False
    after_stop: bool = False
    """True if a doubtful stop comes just before this word."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Story:
    sentences: list[list[Word]]
    unfinished: bool
    """True if the last sentence trailed off. That sentence is left out of `sentences`."""


def read_story(text: str, *, keeps_tail: bool = False) -> Story:
    """Split a story into sentences of words, and mark the words that are names.

    A last sentence that trails off is left out, unless `keeps_tail` is set.
    """
    sentences: list[list[Word]] = [[]]
    titled: set[int] = set()
    trails_off = doubtful = False
    aside_ends, before = 0, ""
    for piece in _PIECES.finditer(text):
        kind, words = piece.lastgroup, sentences[-1]
        if kind == "aside":
            closing = _END_OF_ASIDE.search(text, piece.end())
            aside_ends = closing.start() if closing else 0
        elif kind == "stop":
            trails_off = False
            doubtful = bool(words) and (
                piece.start() < aside_ends or _is_doubtful(piece, words[-1])
            )
            sentences += [] if doubtful else [[]]
        elif kind == "pause":
            trails_off = True
        elif kind != "emoji":
            words.append(Word(piece[0], piece.start(), after_stop=doubtful))
            if before == "title":
                titled.add(piece.start())
            trails_off, doubtful, before = False, False, kind or ""
    unfinished = trails_off and not (doubtful or keeps_tail) and _drop_tail(sentences[-1])
    _mark_names(sentences, text, titled)
    return Story([words for words in sentences if words], unfinished)


def _is_doubtful(stop: re.Match[str], last: Word) -> bool:
    """Return True if this stop may not end a sentence, as after an abbreviation."""
    text = stop.string
    if _SPEECH_TAG.match(text, stop.end()):
        return True
    if stop[0] != "." or last.end != stop.start():
        return False
    after = text[stop.end() : stop.end() + 2]
    if after[:1].islower() or after[:1] in (",", ";") or after[1:] == ".":
        return True  # As in an address, or in "a.m."
    if _ABBREVIATION.fullmatch(last.text) or last.text == "A":
        return True
    if last.text.lower() == "no":
        return after[1:].isdecimal()
    return after[1:].islower() and last.text.islower() and not is_word(last.text)


def _drop_tail(words: list[Word]) -> bool:
    """Remove the words back to the last doubtful stop, and return True if there were any."""
    had_any = bool(words)
    while words and not words.pop().after_stop:
        pass
    return had_any


def _mark_names(sentences: list[list[Word]], text: str, titled: set[int]) -> None:
    capitals_tell = not _is_a_headline([word for words in sentences for word in words], fewest=0)
    for words in sentences:
        if not any(is_capitalised(word.text) for word in words[1:]):
            continue
        lines = [words[:1]]
        for before, word in pairwise(words):
            if "\n" in (gap := text[before.end : word.start]):
                lines.append([])
            lines[-1].append(word)
            if _could_be_a_name(word):
                word.is_name = capitals_tell and not (word.after_stop or _excuses_a_capital(gap))
        for line in lines:
            headline = _is_a_headline(line, _FEWEST_HEADLINE_CAPITALS)
            for word in line:
                after_title = word.start in titled and _could_be_a_name(word)
                word.is_name = after_title or (word.is_name and not headline)


def _could_be_a_name(word: Word) -> bool:
    return is_capitalised(word.text) and not re.sub(r"['’]s$", "", word.text).isupper()


def _is_a_headline(words: list[Word], fewest: int) -> bool:
    """Return True if all but the small words are capitalised, so capitals mark no names."""
    if any(word.text[0].islower() and word.text not in _SMALL_WORDS for word in words):
        return False
    return sum(is_capitalised(word.text) for word in words) >= fewest


def _excuses_a_capital(gap: str) -> bool:
    """Return True if the text before a word explains its capital letter.

    A phone adds a capital after a line break, a colon, an opening quotation mark or an emoji.
    """
    gap = gap[-80:]
    pictured = any(unicodedata.category(sign) == "So" for sign in gap)
    return pictured or bool(_EXCUSES_A_CAPITAL.search(gap) or re.search(SPELLED_EMOJI, gap))
