"""The English word list, from simplemma."""

from collections.abc import Mapping
from functools import cache, lru_cache


@cache
def load() -> Mapping[str, str]:
    """Each known word and the word it is a form of."""
    from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary("en")


def is_word(word: str) -> bool:
    return word in load()


@lru_cache(maxsize=8192)  # The word list is packed to save memory, so a look-up is slow.
def lemma(word: str) -> str:
    return load().get(word, word).lower()
