"""Sharing out a round's entries, so that each player reads a few and each has as many readers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from bot.games.entries.entry import Entry


def share_out(entries: Sequence[Entry], each: int, rng: Random) -> dict[str, list[int]]:
    """Return the numbers of the entries that each author reads: those after their own, in a ring.

    The ring is shuffled afresh, or the numbers on a reading would give its reader's own away.
    """
    ring, steps = rng.sample(entries, len(entries)), range(1, min(each + 1, len(entries)))
    return {
        own.author: sorted(ring[(place + step) % len(ring)].number for step in steps)
        for place, own in enumerate(ring)
    }


def least_read(numbers: Iterable[int], readings: Mapping[str, list[int]], most: int) -> list[int]:
    """Return, in order, the numbers of the entries that have the fewest readers so far."""
    readers = Counter(number for reading in readings.values() for number in reading)
    return sorted(sorted(numbers, key=readers.__getitem__)[:most])
