"""The English word list, from simplemma."""

from collections.abc import Mapping
from functools import cache, lru_cache


@cache
def load() -> Mapping[str, str]:
    """Each known word and the word it is a form of. The first call takes half a second."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def is_word(word: str) -> bool:
    return word in load()


@lru_cache(maxsize=4096)  # The word list is packed to save memory, so a look-up is slow.
def lemma(word: str) -> str:
    return load().get(word, word).lower()
