"""Finds common words that sound like a phrase, with the breaks between words moved."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from bot.language.dictionary import SHORT_WORDS, is_word
from bot.language.sounds import Sounds, breaks, commonness, pronunciations, say
from bot.language.unfit import is_unfit
from bot.language.words import fold, words_in
from bot.messages.refusal import Refusal

MOST_WORDS = 12
_RAREST = -5.9
_BEAM_WIDTH = 40
_WORD_BUDGET = 1.25
"""The most that the edits within one word may cost."""
_KEPT_BREAK_COST = 0.55
_RARITY_COST = 0.12

# What it costs to hear one sound as another. Anything not listed would spoil the clue.
_SWAPS = {
    0.3: "P:B T:D K:G F:V S:Z SH:ZH CH:JH TH:DH AA:AO",
    0.4: "AH:IH AH:UH IH:IY UH:UW",
    0.6: "M:N N:NG SH:CH DH:D TH:F AH:EH AH:AE AH:AA IH:EH ER:R ER:AH",
}
_ADDED = {"HH": 0.25, "Y": 0.6, "W": 0.6, "T": 0.8, "D": 0.8, "AH": 0.9}
_DROPPED = {"HH": 0.25, "AH": 0.8, "T": 0.8, "D": 0.7, "DH": 0.9, "Y": 0.7}
_DOUBLING_COST = 0.3
"""The cost of hearing one consonant as both the end of a word and the start of the next."""


@dataclass(slots=True)
class _Trie:
    next: dict[str, "_Trie"] = field(default_factory=dict)
    words: list[tuple[str, float]] = field(default_factory=list)


@cache
def _heard_as() -> dict[str, list[tuple[str, float]]]:
    """Map each sound to the sounds that it can be mistaken for, each with its cost."""
    near: dict[str, list[tuple[str, float]]] = {}
    for cost, pairs in _SWAPS.items():
        for one, other in (pair.split(":") for pair in pairs.split()):
            near.setdefault(one, []).append((other, cost))
            near.setdefault(other, []).append((one, cost))
    return near


@cache
def _common_words() -> _Trie:
    """Return a trie of the words that are fit for a clue, keyed by their sounds."""
    root, frequency = _Trie(), commonness()
    for word, sounds in pronunciations().items():
        # Names are in the word list only with a capital, which keeps most of them out.
        ordinary = word in SHORT_WORDS or (len(word) > 2 and word.isalpha() and is_word(word))
        if ordinary and (often := frequency(word)) >= _RAREST and not is_unfit(word):
            node = root
            for sound in sounds:
                node = node.next.setdefault(sound, _Trie())
            node.words.append((word, -often * _RARITY_COST))
    return root


def _words_from(sounds: Sounds, start: int) -> Iterator[tuple[str, int, float]]:
    """Yield each word that could be heard from `start` on, with its end and its cost."""
    root = _common_words()
    paths = [(root, start, 0.0)]
    if start and len(sounds[start - 1]) == 1 and (again := root.next.get(sounds[start - 1])):
        paths.append((again, start, _DOUBLING_COST))
    while paths:
        node, at, cost = paths.pop()
        if cost > _WORD_BUDGET:
            continue
        if at > start:
            yield from ((word, at, cost + rarity) for word, rarity in node.words)
        paths += [(node.next[s], at, cost + more) for s, more in _ADDED.items() if s in node.next]
        if at < len(sounds):
            heard = [(sounds[at], 0.0), *_heard_as().get(sounds[at], ())]
            paths += [(node.next[s], at + 1, cost + more) for s, more in heard if s in node.next]
            if sounds[at] in _DROPPED:
                paths.append((node, at + 1, cost + _DROPPED[sounds[at]]))


def suggest(phrase: str, count: int) -> list[str]:
    """Return clues for a phrase, best first, found by a beam search along its sounds."""
    own = {fold(word).replace("'", "") for word in words_in(phrase)}
    if not 1 <= len(words_in(phrase)) <= MOST_WORDS:
        raise Refusal(
            "bad_phrase", f"Give a phrase of 1 to {MOST_WORDS} words, in quotation marks."
        )
    spoken = say(phrase)
    sounds, old_breaks = sum(spoken, ()), breaks(spoken)
    beams: list[dict[tuple[str, ...], float]] = [{(): 0}, *({} for _ in sounds)]
    for start in range(len(sounds)):
        best = heapq.nsmallest(
            max(_BEAM_WIDTH, count), beams[start].items(), key=lambda clue: clue[1]
        )
        found = (one for one in _words_from(sounds, start) if one[0] not in own) if best else ()
        for word, end, cost in _cheapest_for_each_end(list(found)):
            if end in old_breaks:
                cost += _KEPT_BREAK_COST
            for clue, so_far in best:
                longer = (*clue, word)
                beams[end][longer] = min(so_far + cost, beams[end].get(longer, so_far + cost))
    ranked = sorted(beams[-1], key=beams[-1].__getitem__)
    return [" ".join(clue).title() for clue in ranked[:count]]


def _cheapest_for_each_end(words: list[tuple[str, int, float]]) -> Iterator[tuple[str, int, float]]:
    """Yield the three cheapest words for each end, so that the clues are varied."""
    taken: dict[int, set[str]] = {}
    for word, end, cost in sorted(words, key=lambda found: found[2]):
        if word not in taken.setdefault(end, set()) and len(taken[end]) < 3:
            taken[end].add(word)
            yield word, end, cost
