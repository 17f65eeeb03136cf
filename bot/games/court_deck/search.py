"""Finds the best way to cover a sentence with cards, each used at most once.

For each place in the sentence and each score, it keeps every set of cards that gets there. A set
of cards is a number below 1,024, and a collection of them is one integer with those bits set. So
playing a card from all of them at once is one AND and one shift, and no hand is slow.
"""

from collections.abc import Sequence
from typing import NamedTuple

HAND_SIZE = 10
FULL_HAND_BONUS = 10
FEWEST_CARDS = 2
FREE = -1
"""What stands in for a card's position, for a word that needs no card."""

_SETS = range(1 << HAND_SIZE)
_LACKING = [
    sum(1 << cards for cards in _SETS if not cards >> card & 1) for card in range(HAND_SIZE)
]
_OF_SIZE = [
    sum(1 << cards for cards in _SETS if cards.bit_count() == n) for n in range(HAND_SIZE + 1)
]


class Placement(NamedTuple):
    """A way in which one card can cover the words from `start` up to `end`."""

    card: int
    start: int
    end: int
    points: int


def best_cover(placements: Sequence[Placement], length: int, most: int) -> list[Placement] | None:
    """Return the highest-scoring way to cover all the words with at most `most` cards.

    The score includes the full-hand bonus, and a tie goes to the cover with more cards. Return None
    if there is no cover.
    """
    starting: list[list[Placement]] = [[] for _ in range(length)]
    for one in placements:
        starting[one.start].append(one)
    reached: list[dict[int, int]] = [{0: 1}, *({} for _ in range(length))]
    for here, onward in zip(reached, starting, strict=False):
        scoring_more = 0
        for score in sorted(here, reverse=True):
            if sets := here[score] & ~scoring_more:
                scoring_more |= sets
                for card, _, end, points in onward:
                    if card == FREE:
                        reached[end][score] = reached[end].get(score, 0) | sets
                    elif playable := sets & _LACKING[card]:
                        there, total = reached[end], score + points
                        there[total] = there.get(total, 0) | playable << (1 << card)
    endings = [
        (
            score + (FULL_HAND_BONUS if size == HAND_SIZE else 0),
            size,
            score,
            fitting.bit_length() - 1,
        )
        for score, sets in reached[length].items()
        for size in range(FEWEST_CARDS, most + 1)
        if (fitting := sets & _OF_SIZE[size])
    ]
    return _trace(placements, reached, *max(endings)[2:]) if endings else None


def _bit(placement: Placement) -> int:
    return 0 if placement.card == FREE else 1 << placement.card


def _trace(
    placements: Sequence[Placement], reached: list[dict[int, int]], score: int, cards: int
) -> list[Placement]:
    cover: list[Placement] = []
    at = len(reached) - 1
    while at:
        last = next(
            one
            for one in placements
            if one.end == at
            and cards & _bit(one) == _bit(one)
            and reached[one.start].get(score - one.points, 0) >> (cards ^ _bit(one)) & 1
        )
        cover.append(last)
        at, score, cards = last.start, score - last.points, cards ^ _bit(last)
    return cover[::-1]
