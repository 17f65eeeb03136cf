"""Finding the cards that the rules for English words cannot find.

Those are the cards in other languages or scripts, and any with a full stop inside, as "Mr. Fox".
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from bot.language.dictionary import load
from bot.language.languages import ENGLISH, forms_in
from bot.language.scripts import bare_forms, has_no_spaces, lower_case, tokens_in, without_stress
from bot.language.words import APOSTROPHES, words_in
from bot.packs.word_card import WordCard

_GAP = re.compile(rf"\.?[\s‐‑・{APOSTROPHES}-]?")
_PLURALS_IN_S = ("es", "pt", "fr", "ca", "gl")
"""The languages in which a word that ends in -s or -es may be a plural.

The dictionary gives a spelling one parent, so it takes "flores" for a verb and not a plural.
"""


def follows_english_rules(card: WordCard) -> bool:
    return card.language == ENGLISH and _is_plain(card.word)


@lru_cache(maxsize=4096)
def _is_plain(word: str) -> bool:
    return not has_no_spaces(word) and words_in(word) == re.split("[ -]", word)


def _parents(word: str, language: str) -> set[str]:
    """Return the words that the dictionary says this one is a form of."""
    forms = load() if language == ENGLISH else forms_in(language)
    ways = (word, word.title(), word.replace("oe", "œ"))
    return {one.casefold() for way in ways if (one := forms.get(way))}


@lru_cache(maxsize=8192)
def _stands_for(typed: str, language: str) -> frozenset[str]:
    """Return the words, in small letters, that a typed word counts as."""
    word = lower_case(typed, language)
    found = _parents(word, language)
    if found and language in _PLURALS_IN_S:
        found |= {word.removesuffix("s"), word.removesuffix("es")}
    if not found and forms_in(language):  # It is no word as it stands, so it may lack an accent.
        found.add(f"unstressed {without_stress(word)}")
    for bare in bare_forms(word):
        found |= {bare, *_parents(bare, language)}
    return frozenset({word.casefold(), *found})


@lru_cache(maxsize=4096)
def _wanted(phrase: str, language: str) -> tuple[frozenset[str], ...]:
    """Return, for each word of a card, what a typed word must stand for to count as it."""
    words = (lower_case(token[0], language) for token in tokens_in(phrase))
    return tuple(
        frozenset((one.casefold(), f"unstressed {without_stress(one)}", *_parents(one, language)))
        for one in words
    )


def _is_use(run: Sequence[re.Match[str]], phrase: str, language: str) -> bool:
    wanted = _wanted(phrase, language)
    return (
        0 < len(wanted) == len(run)
        and all(
            one & _stands_for(token[0], language) for one, token in zip(wanted, run, strict=True)
        )
        and all(_GAP.fullmatch(a.string, a.end(), b.start()) for a, b in pairwise(run))
    )


def find_cards(cards: Sequence[WordCard], text: str) -> Iterator[tuple[WordCard | None, int, int]]:
    """Yield the start and end of each word of a text, with the card that it is a use of.

    Where two cards start at one place, the longer is taken, and then the one typed exactly.
    """
    tokens = list(tokens_in(text))
    ways = [
        (len(_wanted(phrase, card.language)), phrase, card)
        for card in cards
        for phrase in (card.word, *card.forms)
    ]
    at = 0
    while at < len(tokens):
        fitting = [
            way for way in ways if _is_use(tokens[at : at + way[0]], way[1], way[2].language)
        ]
        typed = tokens[at][0].casefold()
        best = max(fitting, key=lambda way: (way[0], way[1].casefold() == typed), default=None)
        size, card = (best[0], best[2]) if best else (1, None)
        yield card, tokens[at].start(), tokens[at + size - 1].end()
        at += size
