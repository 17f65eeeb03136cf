"""Splitting a story into sentences, and telling its names from its other words."""

import re
from dataclasses import dataclass

from bot.language.words import SPELLED_EMOJI, WORD, is_capitalised

_TITLE = r"(?:(?i:mrs?|ms|mx|dr|prof|sgt|capt|lt)|St|Mt|Rev|Gen|Col|Sen|Gov|Fr)"
_PIECES = re.compile(
    rf"""(?!\ )(?:  # Spaces and plain words are most of a story, so they are settled first.
    (?P<plain>[a-z]++(?=\ ))
    |(?P<emoji>{SPELLED_EMOJI})
    |(?P<title>{_TITLE}\.(?!\.))
    |(?P<number>\d+(?:[.,]\d+)+|(?<![^\s$])\.\d+)
    |(?P<initials>(?:[A-Za-z]\.){{2,12}}(?=[,;]|\ (?:[a-z]|I\b)))
    |(?P<word>{WORD})
    |(?P<pause>\.{{2,}}|\.(?:\ \.){{2,}}|[…,\-\u2010-\u2015])
    |(?P<stop>[.!?‼⁉⁇⁈‽。！？]))""",
    re.VERBOSE,
)
_OPENS_QUOTATION = re.compile(r"""(?:[“‘«„]\s*|["'’”])[*_~]*$""")


@dataclass(slots=True)
class Word:
    text: str
    start: int
    is_name: bool


@dataclass(frozen=True, slots=True)
class Story:
    sentences: list[list[Word]]
    unfinished: bool
    """The last sentence trailed off, and is not among `sentences`."""


def read_story(text: str) -> Story:
    sentences: list[list[re.Match[str]]] = [[]]
    trails_off = False
    for piece in _PIECES.finditer(text):
        if (kind := piece.lastgroup) == "emoji":
            continue
        trails_off = kind == "pause"
        if kind == "stop":
            sentences.append([])
        elif not trails_off:
            sentences[-1].append(piece)
    unfinished = trails_off and bool(sentences.pop())
    # When Every Word Has A Capital, a capital says nothing.
    capitals_tell = any(word[0][0].islower() for sentence in sentences for word in sentence)
    return Story([_words(found, capitals_tell) for found in sentences if found], unfinished)


def _words(sentence: list[re.Match[str]], capitals_tell: bool) -> list[Word]:
    words = [Word(word[0], word.start(), False) for word in sentence]
    for at, found in enumerate(sentence):
        if at and found.lastgroup != "plain":
            words[at].is_name = _is_name(sentence[at - 1], found, capitals_tell)
    return words


def _is_name(before: re.Match[str], word: re.Match[str], capitals_tell: bool) -> bool:
    if not is_capitalised(word[0]) or re.sub(r"['’]s$", "", word[0]).isupper():
        return False
    if before.lastgroup == "title":
        return True
    gap = word.string[max(before.end(), word.start() - 8) : word.start()]
    return capitals_tell and not _OPENS_QUOTATION.search(gap)
