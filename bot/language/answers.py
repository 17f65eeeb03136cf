"""Is a guess the answer?"""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Postfix, Prefix

from bot.language.dictionary import is_word
from bot.language.words import fold, words_in

_CLOSE = 0.75
_ARTICLES = ("a", "an", "the")
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ONLY_WORDS = re.compile(r"[A-Za-z ',.!?]*")
_UNPUNCTUATED = str.maketrans(",.!?", "    ", "'")
_BETWEEN_GUESSES = re.compile(r"[,;/|?\n]|\bor\b")

Words = tuple[str, ...]


class Accuracy(StrEnum):
    CORRECT = "correct"
    CLOSE = "close"
    WRONG = "wrong"


def _spellings() -> dict[str, str]:
    units = _UNITS.split()
    tens = [ten + unit for ten in _TENS.split() for unit in ("", *units[1:10])]
    spelled = {str(number): name for number, name in enumerate([*units, *tens, "onehundred"])}
    for number, name in enumerate(_ORDINALS.split(), 1):
        spelled[f"{number}{name[-2:]}"] = name
    return spelled | {"1000": "onethousand", "n": "and"}


_SPELLINGS = _spellings()


def _words(text: str) -> Words:
    if _ONLY_WORDS.fullmatch(text):  # Most guesses, and five times as quick.
        parts = text.lower().translate(_UNPUNCTUATED).split()
    else:
        spaced = re.sub(r"&(?:amp;)?", " and ", fold(text)).replace("'", "")
        parts = re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d]+", " ".join(words_in(spaced)))
    return tuple(map(_SPELLINGS.get, parts, parts))


def _wordings(words: Words) -> list[Words]:
    return [words, words[1:]] if len(words) > 1 and words[0] in _ARTICLES else [words]


class _Puzzle(NamedTuple):
    clue: str
    answers: list[Words]
    accepted: list[tuple[Words, str]]
    """Each way to word an answer, and its letters."""


@lru_cache(maxsize=8192)
def _puzzle(clue: str, answers: tuple[str, ...]) -> _Puzzle:
    words = [_words(answer) for answer in answers]
    accepted = [(wording, "".join(wording)) for answer in words for wording in _wordings(answer)]
    return _Puzzle("".join(_words(clue)), words, accepted)


def essence(phrase: str) -> str:
    """What two spellings of one answer have in common."""
    return "".join(_wordings(_words(phrase))[-1])


def judge(guess: str, clue: str, answers: Sequence[str]) -> Accuracy:
    typed, puzzle = _words(guess), _puzzle(clue, tuple(answers))
    verdict = _compare(typed, puzzle)
    if verdict is Accuracy.WRONG or typed in puzzle.answers:
        return verdict
    if not typed or "".join(typed) == puzzle.clue:
        return Accuracy.WRONG
    if verdict is Accuracy.CLOSE and len(parts := _BETWEEN_GUESSES.split(guess)) > 1:
        in_a_list = any(_compare(_words(part), puzzle) is Accuracy.CORRECT for part in parts)
        return Accuracy.WRONG if in_a_list else verdict
    return verdict


def _compare(typed: Words, puzzle: _Puzzle) -> Accuracy:
    verdict = Accuracy.WRONG
    for guess in _wordings(typed):
        letters = "".join(guess)
        for answer, right in puzzle.accepted:
            slips = OSA.distance(letters, right)
            if slips == 0 or (slips == 1 and _is_a_typo(guess, answer)):
                return Accuracy.CORRECT
            if slips == 1 or slips <= (1 - _CLOSE) * len(right):
                verdict = Accuracy.CLOSE
    return verdict


def _is_a_typo(guess: Words, answer: Words) -> bool:
    """A slip that leaves a real word may be a different guess. One that leaves none is a typo."""
    letters, right = "".join(guess), "".join(answer)
    first = Prefix.similarity(letters, right)
    last = len(letters) - Postfix.similarity(letters, right)
    start = 0
    for word in guess:
        end = start + len(word)
        at_the_slip = start <= max(first, last) and end >= min(first, last)
        if at_the_slip and word not in answer and not is_word(word):
            return True
        start = end
    return False
