"""Hints made from a phrase alone, so that every pack has them."""

import re
from collections.abc import Mapping

from bot.language.answers import ARTICLES, without_asides
from bot.language.words import find_words

_BLANK = "•"


def letter_hints(answer: str) -> tuple[str, ...]:
    """Return up to two hints: the answer's initials and lengths, and then one of its words.

    Neither hint ever shows the whole answer.
    """
    answer = without_asides(answer)
    words = list(find_words(answer))
    sizes = {word: sum(map(str.isalnum, word[0])) for word in words}
    if not words:
        return ()
    shown = dict.fromkeys(words, int(max(sizes.values()) > 1))
    shape = f"{_masked(answer, shown)} ({', '.join(map(str, sizes.values()))})"
    telling = [word for word in words if word[0].lower() not in ARTICLES] or words
    longest = max(telling, key=sizes.__getitem__)
    # Where one word is the whole answer, half of it must do.
    letters = sizes[longest] if len(telling) > 1 else sizes[longest] // 2
    if letters <= shown[longest]:
        return (shape,)
    more = _masked(answer, shown | {longest: letters})
    return (shape, more) if _BLANK in more else (shape,)


def _masked(answer: str, shown: Mapping[re.Match[str], int]) -> str:
    """Blank out each word of the answer, except for the number of letters given in `shown`."""
    signs = list(answer)
    for word, count in shown.items():
        for place in [at for at in range(*word.span()) if signs[at].isalnum()][count:]:
            signs[place] = _BLANK
    return "".join(signs)
