"""How words sound, from CMUdict. Pack authors and the voice need this, but games do not."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import accumulate
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import NamedTuple

from bot.language.words import fold, words_in
from bot.messages.refusal import Refusal
from bot.messages.text import listed, quoted

Sounds = tuple[str, ...]


def _model_path(name: str) -> Path:
    """Return the path of a file that comes with pocketsphinx, without importing the package."""
    package = find_spec("pocketsphinx")
    if not (package and package.origin):
        fix = 'That needs the dictionary of sounds. In your clone, run: pip install -e ".[sounds]"'
        raise Refusal("no_sounds", fix)
    return Path(package.origin).parent / "model" / "en-us" / name


@cache
def _dictionary() -> mmap:
    with _model_path("cmudict-en-us.dict").open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


@cache
def pronunciations() -> Mapping[str, Sounds]:
    """Return each word's first pronunciation, with no stress marks."""
    rows = (line.split() for line in _dictionary()[:].decode().splitlines())
    return {word: tuple(sounds) for word, *sounds in rows if "(" not in word}


def commonness() -> Callable[[str], float]:
    """Return a function that gives a word's frequency as a power of ten.

    It gives -1.5 for "the", and -6 for a rare word.
    """
    path = _model_path("en-us.lm.bin")
    import pocketsphinx

    pocketsphinx.set_loglevel("FATAL")
    model = pocketsphinx.NGramModel.readfile(str(path))
    return lambda word: float(model.prob([word])) * math.log10(1.0001)


@lru_cache(maxsize=2048)
def _look_up_sounds(word: str) -> Sounds:
    """Return a word's sounds, or () if it is unknown.

    This searches the file, since a running bot has no room for all of `pronunciations`.
    """
    rows, head = _dictionary(), f"\n{word} ".encode()
    if (start := rows.find(head)) < 0:
        return ()
    return tuple(rows[start + len(head) : rows.find(b"\n", start + 1)].decode().split())


def can_say(phrase: str) -> bool:
    words = words_in(phrase)
    return bool(words) and all(_look_up_sounds(fold(word)) for word in words)


def say(phrase: str) -> list[Sounds]:
    """Return the sounds of each word in a phrase. An unknown word raises a `Refusal`."""
    words = [fold(word) for word in words_in(phrase)]
    if strange := [quoted(word, 30) for word in words if not _look_up_sounds(word)]:
        fix = " Spell it as you say it, in ordinary words."
        raise Refusal(
            "unknown", ("I do not know how to say ", listed(strange, last="or"), ".", fix)
        )
    return [_look_up_sounds(word) for word in words]


def breaks(words: Sequence[Sounds]) -> set[int]:
    """Return the position of each gap between words, as the number of sounds before it."""
    return set(accumulate(map(len, words[:-1])))


class Likeness(NamedTuple):
    distance: float
    """The number of edits to the sounds, as a share of the answer's length."""
    moved: float
    """The share of the answer's word breaks where the clue has none."""


def likeness(clue: str, answer: str) -> Likeness:
    """Measure how alike a clue and its answer sound, and how far their word breaks differ.

    Of the alignments with the fewest edits, this takes the one that moves the fewest breaks.
    """
    ours, theirs = say(answer), say(clue)
    said, heard = sum(ours, ()), sum(theirs, ())
    our_breaks, their_breaks = breaks(ours), breaks(theirs)
    best = {(0, 0): (0, 0)}
    for i in range(len(said) + 1):
        for j in range(not i, len(heard) + 1):
            steps = [((i - 1, j), 1), ((i, j - 1), 1)]
            steps += [((i - 1, j - 1), said[i - 1] != heard[j - 1])] if i and j else []
            edits, kept = min((best[at][0] + cost, best[at][1]) for at, cost in steps if at in best)
            best[i, j] = (edits, kept - (i in our_breaks and j in their_breaks))
    edits, kept = best[len(said), len(heard)]
    return Likeness(edits / len(said), max(0, 1 + kept / len(our_breaks)) if our_breaks else 1)
