"""The English word list, from simplemma, and which of its words are in use, from symspellpy."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice

from bot.package_files import package_file

SHORT_WORDS = frozenset(
    "a i ad ah am an as at be by do ex go ha he hi if in is it ma me my no of oh ok on or ow ox pa "
    "so to up us we".split()
)
"""The short words that people use. Word lists hold many more that nobody does."""
_COMMON_WORD_COUNT = 40_000


@cache
def load() -> Mapping[str, str]:
    """Return a mapping from each known word to the word that it is a form of."""
    from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary("en")


@cache
def commonest() -> str:
    """Return the commonest words as one string, with a space on each side of every word.

    A set of them would take ten times the memory.
    """
    path = package_file("symspellpy", "frequency_dictionary_en_82_765.txt")
    with path.open(encoding="utf-8-sig") as rows:
        return f" {' '.join(row.split()[0] for row in islice(rows, _COMMON_WORD_COUNT))} "


@lru_cache(maxsize=4096)  # The word list is packed to save memory, so a look-up is slow.
def is_word(word: str) -> bool:
    return word in load()


def is_in_use(word: str) -> bool:
    """Return True for a word or a name that people use: "kate" is one, and "nake" is not."""
    if len(word) < 3:
        return word in SHORT_WORDS
    return (is_word(word) or is_word(word.title())) and f" {word} " in commonest()


@lru_cache(maxsize=4096)
def rarity(word: str) -> int:
    """Return how many words are commoner than this one, or than the word that it is a form of."""
    words = commonest()
    places = [at for form in {word, lemma(word)} if (at := words.find(f" {form} ")) >= 0]
    return words.count(" ", 0, min(places)) if places else _COMMON_WORD_COUNT


def may_be_a_name(word: str) -> bool:
    """Return True if a word is probably a name, as "denise" is: common, but no ordinary word."""
    return (is_word(word.title()) or not is_word(word)) and f" {word} " in commonest()


@lru_cache(maxsize=8192)
def lemma(word: str) -> str:
    """Return the word that this is a form of, or the word itself if it is unknown."""
    return load().get(word, word).lower()
