"""Is a guess the answer?"""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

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
_BETWEEN_GUESSES = re.compile(r"[,;/|?\n]|\bor\b")

Words = tuple[str, ...]


class Verdict(StrEnum):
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
    spaced = re.sub(r"&(?:amp;)?", " and ", fold(text)).replace("'", "")
    parts = re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d]+", " ".join(words_in(spaced)))
    return tuple(_SPELLINGS.get(part, part) for part in parts)


# A card's own phrases are read again for every guess.
_card_words = lru_cache(maxsize=4096)(_words)


def _wordings(words: Words) -> list[Words]:
    return [words, words[1:]] if len(words) > 1 and words[0] in _ARTICLES else [words]


def essence(phrase: str) -> str:
    """What two spellings of one answer have in common."""
    return "".join(_wordings(_words(phrase))[-1])


def judge(guess: str, clue: str, answers: Sequence[str]) -> Verdict:
    typed, accepted = _words(guess), [_card_words(answer) for answer in answers]
    if typed in accepted:
        return Verdict.CORRECT
    if not typed or "".join(typed) == "".join(_card_words(clue)):
        return Verdict.WRONG
    verdict = _compare(typed, accepted)
    if verdict is Verdict.CLOSE and len(parts := _BETWEEN_GUESSES.split(guess)) > 1:
        in_a_list = any(_compare(_words(part), accepted) is Verdict.CORRECT for part in parts)
        return Verdict.WRONG if in_a_list else verdict
    return verdict


def _compare(typed: Words, accepted: Sequence[Words]) -> Verdict:
    verdict = Verdict.WRONG
    for guess in _wordings(typed):
        letters = "".join(guess)
        for answer in (wording for words in accepted for wording in _wordings(words)):
            right = "".join(answer)
            slips = OSA.distance(letters, right)
            if slips == 0 or (slips == 1 and _is_a_typo(guess, answer)):
                return Verdict.CORRECT
            if slips <= max(1, (1 - _CLOSE) * len(right)):
                verdict = Verdict.CLOSE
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
