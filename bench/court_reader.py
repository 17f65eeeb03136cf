"""Times Court's reader on the hands that are hardest for it: python bench/court_reader.py"""

import timeit
from random import Random

from bot.games.court_deck.deck import CourtCase

rng = Random(1)


def sharing(*edges: str) -> list[dict[str, int]]:
    return [{edge: rng.choice((5, 10, 20)) for edge in edges} for _ in range(10)]


HARD = {
    "ten wilds": (["wild"] * 10, "Ab "),
    "five wilds and five letter wilds": (["wild", "wild:A"] * 5, "Ab "),
    "ten cards with the same five words": (sharing(*"abcde"), "a b c d e "),
    "ten cards with the same overlapping phrases": (sharing("x", "x x", "x x x"), "x "),
}

for name, (hand, words) in HARD.items():
    texts = (" ".join((words * 31).split()[:length]) for length in range(2, 32))
    cases = (CourtCase(hand=hand, text=text) for text in texts)
    worst = max(min(timeit.repeat(case.answer, number=1, repeat=5)) for case in cases)
    print(f"{name}: {1000 * worst:.1f} ms at the worst sentence length")
