"""Judges whether a guess is the answer to a puzzle."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from bot.language import chatter
from bot.language.dictionary import is_in_use, is_word, may_be_a_name
from bot.language.numbers import ROMAN
from bot.language.spellings import Words, readings, without_symbols
from bot.language.words import unstretched

_CLOSE_SIMILARITY = 0.75
_SECOND_GUESS_SIMILARITY = 0.6
"""The similarity to the answer above which the words beside it count as a second guess."""
_SHORT_CLUE = 5
"""The most letters in a clue that is short enough to appear inside a guess by chance."""
ARTICLES = ("a", "an", "the")
_ASIDE = re.compile(r"[(\[](?:(or|aka) )?([^()\[\]]*)[)\]]", re.IGNORECASE)


class Accuracy(StrEnum):
    CORRECT = "correct"
    CLOSE = "close"
    WRONG = "wrong"


class _Answer(NamedTuple):
    words: Words
    letters: str
    bare: str
    """The answer's letters, without its articles."""
    fewest_shared: int
    """The fewest of the answer's letters that a close guess has, in order."""


def _wordings(words: Words) -> list[Words]:
    """Return the words as they are, and also without any opening article."""
    return [words, words[1:]] if len(words) > 1 and words[0] in ARTICLES else [words]


def _without_articles(words: Words) -> str:
    return "".join(word for word in words if word not in ARTICLES)


def without_asides(answer: str) -> str:
    """Remove whatever is in brackets: "Jaws (the film)" becomes "Jaws"."""
    return " ".join(_ASIDE.sub(" ", answer).split()) or answer


@lru_cache(maxsize=8192)
def _accepted_wordings(answers: tuple[str, ...]) -> list[_Answer]:
    """Return every wording of these answers that counts as correct."""
    others = (aside[2] for one in answers for aside in _ASIDE.finditer(one) if aside[1])
    phrases = (*answers, *map(without_asides, answers), *others)
    phrases += tuple(way for one in phrases for way in sorted(without_symbols(one)))
    wordings = (w for one in phrases for reading in readings(one) for w in _wordings(reading))
    found = (
        (words, "".join(words), _without_articles(words))
        for words in dict.fromkeys(wordings)
        if words
    )
    return [
        _Answer(words, letters, bare, min(ceil(_CLOSE_SIMILARITY * len(letters)), len(bare) - 1))
        for words, letters, bare in found
    ]


def essence(phrase: str) -> str:
    """Return a phrase's letters without case, spaces, punctuation or an opening article."""
    return "".join(_wordings(readings(phrase)[0])[-1])


def rough_test(answers: Iterable[Sequence[str]]) -> Callable[[str], bool]:
    """Return a quick test that is True of a guess which cannot be close to any answer.

    Nearly all chat has too few of an answer's letters, and so need not be judged in full.
    """
    floors = tuple(
        {(a.letters, a.fewest_shared) for one in answers for a in _accepted_wordings(tuple(one))}
    )

    def is_far_off(guess: str) -> bool:
        for words in readings(guess):
            joined = "".join(words)
            for letters, fewest in floors:
                if LCSseq.similarity(joined, letters) >= fewest:
                    return False
        return True

    return is_far_off


def judge(guess: str, clue: str, answers: Sequence[str]) -> Accuracy:
    """Decide whether a guess is one of the answers, is close to one, or is wrong."""
    accepted, typed = _accepted_wordings(tuple(answers)), readings(guess)
    near = [
        (words, answer)
        for words in typed
        for joined in ["".join(words)]
        for answer in accepted
        if LCSseq.similarity(joined, answer.letters) >= answer.fewest_shared
    ]
    if not near:  # Nearly all chat ends here.
        return Accuracy.WRONG
    if any(typed[0] == answer.words for answer in accepted):
        return Accuracy.CORRECT
    if any(judge(one, clue, answers) is Accuracy.CORRECT for one in unstretched(guess)):
        return Accuracy.CORRECT
    clue, letters = "".join(readings(clue)[0]), "".join(typed[0])
    is_the_clue = len(clue) > _SHORT_CLUE and clue in letters
    if (
        clue == letters
        or not letters
        or (is_the_clue and not any(a.letters in letters for a in accepted))
    ):
        return Accuracy.WRONG
    found = {one for words, answer in near for one in _rulings(words, answer, guess, clue)}
    # One that is wrong has the answer in a list, which outweighs being close.
    order = (Accuracy.CORRECT, Accuracy.WRONG, Accuracy.CLOSE)
    return next((accuracy for accuracy in order if accuracy in found), Accuracy.WRONG)


def _rulings(words: Words, answer: _Answer, guess: str, clue: str) -> Iterator[Accuracy]:
    """Yield a ruling for each run of the guess's words that is near the answer."""
    if len(words) > len(answer.letters) // 2 + chatter.MOST_WORDS:
        return
    for before, middle, after in _splits(words):
        accuracy = _compare(middle, answer)
        if accuracy is Accuracy.WRONG:
            continue
        if "".join(middle) == clue and middle != answer.words:
            yield Accuracy.WRONG
        elif chatter.is_chatter((*before, *after), guess) and not _has_second_guess(
            answer, before, after
        ):
            yield accuracy
        elif accuracy is Accuracy.CORRECT and chatter.may_be_a_list(guess):
            yield Accuracy.WRONG


def _splits(words: Words) -> Iterator[tuple[Words, Words, Words]]:
    """Yield each way to split the words into leading chatter, a guess and trailing chatter."""
    for start in range(min(len(words), chatter.MOST_WORDS + 1)):
        for end in range(max(start + 1, len(words) + start - chatter.MOST_WORDS), len(words) + 1):
            yield words[:start], words[start:end], words[end:]


def _has_second_guess(answer: _Answer, *sides: Words) -> bool:
    """Return True if the words on either side of a guess look like a second guess."""
    likeness = (OSA.normalized_similarity("".join(side), answer.letters) for side in sides)
    return any(_SECOND_GUESS_SIMILARITY < alike < 1 for alike in likeness)


def _compare(guess: Words, answer: _Answer) -> Accuracy:
    slips = OSA.distance("".join(guess), answer.letters)
    if slips == 0 or (slips == 1 and _is_a_typo(guess, answer.words)):
        return Accuracy.CORRECT
    if (
        slips <= max(1, (1 - _CLOSE_SIMILARITY) * len(answer.letters))
        or _without_articles(guess) == answer.bare
    ):
        return Accuracy.CLOSE
    return Accuracy.WRONG


def _is_a_typo(guess: Words, answer: Words) -> bool:
    """Return True if the one wrong letter is a slip, and not a different guess.

    It may be a different guess if it leaves a real word, a name or a number.
    """
    letters, right = "".join(guess), "".join(answer)
    first = Prefix.similarity(letters, right)
    last = len(letters) - Postfix.similarity(letters, right)
    start = 0
    for word in guess:
        end = start + len(word)
        at_the_slip = start <= max(first, last) and end >= min(first, last)
        is_a_number = word in ROMAN or word[0].isdecimal()
        if at_the_slip and word not in answer and not (is_a_number or is_in_use(word)):
            meant = (one for one in answer if OSA.distance(one, word) == 1)
            is_for_a_name = any(may_be_a_name(one) or not is_word(one) for one in meant)
            if not (is_for_a_name and may_be_a_name(word)):
                return True
        start = end
    return False
