"""Does each parser take time in proportion to its input? python bench/parsers.py

A ratio near 1 is linear. One near 8 is quadratic.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from bot.commands.parsing import read_values, words_of
from bot.commands.play import PLAY
from bot.commands.run import LONGEST_COMMAND
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.reader import read_sentence
from bot.games.soundalikes.guessing import GUESS_LIMIT
from bot.games.stories.game import Stories
from bot.games.stories.scoring import score_story
from bot.language.answers import judge
from bot.messages.refusal import Refusal
from bot.packs.court_card import CourtCard
from bot.packs.word_card import WordCard
from tests.packs import read_file

PATTERNS = (
    *"aA1':.,;\"<-=|&²😀\u0301\u200d\u05d0\ufdfa\u0f73",
    *("a'", "a's", "a.", "A.", "a:", ":a", "a-", "a,", "a=", "1.", "1,", "1a", "<a:", "<a:1"),
    *("a|", '"a', "&amp;", "\u0301\u0316", "\uff9e\u0301"),
    *(" ", "\n", "a ", "Ab ", ". ", ", ", "a, ", "a's ", "Dr. ", "or ", "otter ", "a\n", "a,1\n"),
)
_PACK_LENGTH = 16_000
"""Short of the 2 MB allowed, to stay quick, but long enough for a square to show."""
_LEAST_SECONDS = 0.001

_WORDS = [WordCard(word=word) for word in ("otter", "swim", "meadow", "brave", "a")]
_HAND = [
    CourtCard.model_validate({"edges": edges})
    for edges in ("wild", "wild:A", "a|the", "a|an otter", "otter|otters", *"bcdef")
]


class Parser(NamedTuple):
    read: Callable[[str], Any]
    limit: int


def _command(text: str) -> Any:
    return read_values(PLAY, words_of(text), {})


def _pack(text: str) -> None:
    for header in ("", "word,points\n", "edges\n", "clue,answer\n"):
        with suppress(Refusal):
            read_file((header + text).encode())


PARSERS = {
    "story": Parser(partial(score_story, _WORDS), Stories.entry_limit),
    "sentence": Parser(partial(read_sentence, _HAND), CardGame.entry_limit),
    "guess": Parser(lambda text: judge(text, "Day Cowed", ["Take out"]), GUESS_LIMIT),
    "command": Parser(_command, LONGEST_COMMAND - len("play ")),
    "pack": Parser(_pack, _PACK_LENGTH),
}


def _seconds(read: Callable[[str], Any], text: str) -> float:
    start, runs = time.process_time(), 0
    while (spent := time.process_time() - start) < _LEAST_SECONDS or not runs:
        with suppress(Refusal):
            read(text)
        runs += 1
    return spent / runs


def ratio(parser: Parser, pattern: str) -> float:
    """Time at 8n over 8 times the time at n. The quickest of a few tries, since noise only adds."""
    repeats = parser.limit // 8 // len(pattern)
    # The letters on each side keep a run from being stripped as an edge.
    short, long = (
        f"a{pattern * times}"[: parser.limit - 1] + "b" for times in (repeats, 8 * repeats)
    )
    quick, slow = float("inf"), float("inf")
    for _ in range(3):
        quick = min(quick, _seconds(parser.read, short))
        slow = min(slow, _seconds(parser.read, long))
        if slow < 8 * quick:
            break
    return slow / (8 * quick)


def measure() -> dict[str, float]:
    """Each parser's worst ratio."""
    return {name: max(ratio(parser, one) for one in PATTERNS) for name, parser in PARSERS.items()}


if __name__ == "__main__":
    for name, worst in measure().items():
        print(f"{name}: {worst:.2f}")
