"""Finding the game words in a sentence, however they were typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.language.dictionary import is_in_use, is_word
from bot.language.forms import Roots, is_form, spellings_of, without_clitic
from bot.language.sentences import Word
from bot.language.spellings import american, plain_letters
from bot.language.words import APOSTROPHES, fold, unstretched, words_in
from bot.packs.word_card import MOST_WORDS, WordCard

_SHORTEST_PART = 3
"""Of a word that is typed with a space in it. "A corn" is no acorn."""
_LONG_WORD = 9


class Found(NamedTuple):
    card: WordCard | None
    word: Word
    loose: bool = False
    """It may be meant as another word: a relative of the card's, or two that only spell it."""


@lru_cache(maxsize=4096)  # Most of any story is the same few words.
def _spelled(typed: str) -> str:
    return american(without_clitic(plain_letters(fold(typed))))


@lru_cache(maxsize=4096)
def _parts(phrase: str) -> tuple[str, ...]:
    return tuple(map(_spelled, words_in(phrase)))


class Hand:
    """A round's cards, each to be found by any of its forms."""

    def __init__(self, cards: Sequence[WordCard]) -> None:
        self._cards = {"".join(_parts(card.word)): card for card in cards}
        self._listed = {"".join(_parts(form)): card for card in cards for form in card.forms}
        self._roots = Roots(list(self._cards))
        self._phrases = [card for card in cards if len(_parts(card.word)) > 1]
        self._starts = {word[:2] for word in (*self._cards, *self._listed)}

    def find(self, sentence: list[Word], text: str) -> Iterator[Found]:
        """Every word, with its card if it has one. Words that make one use come as one."""
        at = 0
        while at < len(sentence):
            word = sentence[at]
            found = None
            if self._phrases or _spelled(word.text)[:2] in self._starts:
                runs = (sentence[at : at + size] for size in range(MOST_WORDS, 1, -1))
                joined = ((len(run), self._joined(run, text)) for run in runs if len(run) > 1)
                size, found = next((pair for pair in joined if pair[1]), (1, None))
            at += size if found else 1
            yield found or self._match(_spelled(word.text), word, text) or Found(None, word)

    def _match(self, form: str, word: Word, text: str) -> Found | None:
        if card := self._cards.get(form) or self._cards.get(self._roots.of(form) or ""):
            return Found(card, word)
        if card := self._listed.get(form):
            return Found(card, word, loose=not form.startswith(("re", "de", "un")))
        if not form.endswith("in"):
            shorter = (one for one in unstretched(form) if not unstretched(one))
            return next(filter(None, (self._match(one, word, text) for one in shorter)), None)
        dropped_g = text.startswith(tuple(APOSTROPHES), word.end) or not is_word(form)
        return self._match(form + "g", word, text) if dropped_g else None

    def _joined(self, run: list[Word], text: str) -> Found | None:
        gaps = {text[before.end : word.start] for before, word in pairwise(run)}
        if not gaps <= {" ", "\n", "-", "‐", "‑"}:
            return None
        parts, first = [_spelled(word.text) for word in run], run[0]
        word = replace(first, text=text[first.start : run[-1].end])
        for card in self._phrases:
            own = _parts(card.word)
            if len(own) == len(parts) and all(map(is_form, parts, own)):
                return Found(card, word)
        found = self._match("".join(parts), word, text)
        if found and found.card not in self._phrases and gaps & {" ", "\n"}:
            return found._replace(loose=True) if min(map(len, parts)) >= _SHORTEST_PART else None
        return found


def near_miss(card: WordCard, words: Sequence[str]) -> str | None:
    """The typed word that looks like this card's, misspelt."""
    root = "".join(_parts(card.word))
    forms = [*spellings_of(root), *map(_spelled, card.forms)]
    slips = 1 + (len(root) >= _LONG_WORD)
    for typed in words:
        form = _spelled(typed)
        near = process.extractOne(form, forms, scorer=OSA.distance, score_cutoff=slips)
        if near and len(form) > _SHORTEST_PART and not is_in_use(form):
            return typed
    return None
