"""Finding the game words in a sentence, however they were typed."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.games.stories.other_languages import find_cards, follows_english_rules
from bot.language.dictionary import is_in_use, is_word, lemma
from bot.language.forms import is_form, possible_spellings, spellings_of, without_clitic
from bot.language.sentences import Word
from bot.language.spellings import american, plain_letters
from bot.language.words import APOSTROPHES, fold, unstretched, words_in
from bot.packs.word_card import MOST_WORDS, WordCard

_SHORTEST_PART = 3
"""The fewest letters in each part of a word typed with a space in it. "A corn" is no acorn."""
_LONG_WORD = 9
_JOINERS = frozenset(" \n-‐‑")


class Found(NamedTuple):
    card: WordCard | None
    word: Word
    loose: bool = False
    """True if the writer may have meant another word.

    That is so for a relative of the card's word, or for two words that only happen to spell it.
    """


@lru_cache(maxsize=4096)  # Most of any story is the same few words.
def _normalised(typed: str) -> str:
    return american(without_clitic(plain_letters(fold(typed))))


@lru_cache(maxsize=4096)
def _parts(phrase: str) -> tuple[str, ...]:
    return tuple(map(_normalised, words_in(phrase)))


@lru_cache(maxsize=8192)
def _lookup_keys(typed: str) -> tuple[str, ...]:
    """Return the keys by which a typed word is quickly checked against the cards.

    They are the words that it could be a form of, and its first letters, since it could be the
    first part of a use.
    """
    form = _normalised(typed)
    forms = [form, *unstretched(form)]
    forms += [f"{one}g" for one in forms if one.endswith("in")]
    forms += [one[2:] for one in forms if one.startswith("un")]
    return tuple({*forms, *map(lemma, forms), *(f"{one[:_SHORTEST_PART]}-" for one in forms)})


class _Spelling(NamedTuple):
    root: str
    listed: tuple[str, ...]
    is_phrase: bool
    marks: tuple[str, ...]
    """The card's lookup keys.

    A typed word that shares none of them is not a use of the card, nor the start of one.
    """


@lru_cache(maxsize=4096)  # More than a deck, or many games at once would each cost more.
def _spelling(word: str, forms: tuple[str, ...]) -> _Spelling:
    root, *listed = ("".join(_parts(one)) for one in (word, *forms))
    marks = {*possible_spellings(root), *possible_spellings(_parts(word)[0]), *listed}
    marks |= {f"{one[:size]}-" for one in marks for size in (1, 2, _SHORTEST_PART)}
    return _Spelling(root, tuple(listed), len(_parts(word)) > 1, tuple(marks))


class Hand:
    """A round's English cards, each to be found by any of its forms."""

    def __init__(self, cards: Sequence[WordCard]) -> None:
        self._cards: dict[str, WordCard] = {}
        self._listed: dict[str, WordCard] = {}
        self._phrases: list[WordCard] = []
        self._marks: set[str] = set()
        for card in cards:
            root, listed, is_phrase, marks = _spelling(card.word, card.forms)
            self._cards[root] = card
            self._listed |= dict.fromkeys(listed, card)
            if is_phrase:
                self._phrases.append(card)
            self._marks.update(marks)

    def find(self, sentence: list[Word], text: str) -> list[Found]:
        """Pair each word of a sentence with its card, or with None if it has none.

        Several words that together make one use are returned as one.
        """
        found, end = [], 0
        for at, word in enumerate(sentence):
            if word.start < end:
                continue
            if self._marks.isdisjoint(_lookup_keys(word.text)):  # As nearly all are.
                found.append(Found(None, word))
            else:
                found.append(self._first_of(sentence[at : at + MOST_WORDS], text))
                end = found[-1].word.end
        return found

    def _first_of(self, run: list[Word], text: str) -> Found:
        for size in range(len(run), 1, -1):
            if found := self._joined(run[:size], text):
                return found
        return self._match(_normalised(run[0].text), run[0], text) or Found(None, run[0])

    def _card_with(self, form: str) -> WordCard | None:
        return next((card for root, card in self._cards.items() if is_form(form, root)), None)

    def _match(self, form: str, word: Word, text: str) -> Found | None:
        if card := self._cards.get(form) or self._card_with(form):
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
        if not gaps <= _JOINERS:
            return None
        parts, first = [_normalised(word.text) for word in run], run[0]
        ways = ("".join(parts[:-1]) + last for last in (parts[-1], lemma(parts[-1])))
        if not self._phrases and gaps == {" "} and self._marks.isdisjoint(ways):
            return None  # Spares the dictionary, which is slow, most runs of words.
        word = Word(text[first.start : run[-1].end], first.start, first.is_name, first.after_stop)
        for card in self._phrases:
            own = _parts(card.word)
            if len(own) == len(parts) and all(map(is_form, parts, own)):
                return Found(card, word)
        found = self._match("".join(parts), word, text)
        if found and found.card not in self._phrases and gaps & {" ", "\n"}:
            return found._replace(loose=True) if min(map(len, parts)) >= _SHORTEST_PART else None
        return found


def find_uses(
    cards: Sequence[WordCard], sentences: list[list[Word]], text: str
) -> list[list[Found]]:
    """Pair the words of each sentence with their cards, in whichever language those are."""
    hand = Hand([card for card in cards if follows_english_rules(card)])
    found = [hand.find(sentence, text) for sentence in sentences]
    if not (others := [card for card in cards if not follows_english_rules(card)]):
        return found
    english = {one.word.start: one for sentence in found for one in sentence if one.card}
    after_stops = {word.start for sentence in sentences for word in sentence if word.after_stop}
    starts, taken_to = [sentence[0].start for sentence in sentences], 0
    merged: list[list[Found]] = [[] for _ in sentences]
    for card, start, end in find_cards(others, text):
        if sentences and taken_to <= start < sentences[-1][-1].end:
            one = Found(card, Word(text[start:end], start, after_stop=start in after_stops))
            one = one if card else english.get(start, one)
            merged[max(0, bisect_right(starts, start) - 1)].append(one)
            taken_to = one.word.end
    return merged


def near_miss(card: WordCard, words: Sequence[str]) -> str | None:
    """Return the first typed word that looks like a misspelling of the card's word, or None."""
    if not follows_english_rules(card):
        return None
    root = "".join(_parts(card.word))
    forms = [*spellings_of(root), *map(_normalised, card.forms)]
    slips = 1 + (len(root) >= _LONG_WORD)
    for typed in words:
        if len(form := _normalised(typed)) > _SHORTEST_PART:
            near = process.extractOne(form, forms, scorer=OSA.distance, score_cutoff=slips)
            if near and not is_in_use(form):
                return typed
    return None
