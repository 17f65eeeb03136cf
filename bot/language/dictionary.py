"""The English word list, from simplemma."""

from collections.abc import Mapping
from functools import cache


@cache
def load() -> Mapping[str, str]:
    """Each known word and the word it is a form of. The first call takes half a second."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def is_word(word: str) -> bool:
    return word in load()


def lemma(word: str) -> str:
    return load().get(word, word).lower()
