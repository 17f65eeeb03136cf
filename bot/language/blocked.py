"""A community's blocked words."""

import re
from collections.abc import Iterable

from bot.language.dictionary import lemma
from bot.language.forms import without_clitic
from bot.language.words import find_words, fold, words_in

_BETWEEN_WORDS = re.compile(r"^[xX]{2,}|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\d_]+")


def _spellings(word: str) -> set[str]:
    bare = without_clitic(folded := fold(word))
    return {folded, bare, lemma(bare)}


def spellings_in(text: str) -> tuple[str, ...]:
    return tuple({spelling for word in words_in(text) for spelling in _spellings(word)})


class BlockedWords:
    """Whole words and phrases, in any case and any ordinary form."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._phrases: dict[str, list[list[str]]] = {}
        for words in filter(None, (words_in(fold(phrase)) for phrase in phrases)):
            self._phrases.setdefault(words[0], []).append(words)

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def _stretches(self, text: str) -> list[tuple[int, int]]:
        found = list(find_words(text)) if self._phrases else []
        forms = [_spellings(word[0]) for word in found]
        return [
            (found[at].start(), found[at + len(phrase) - 1].end())
            for at, spellings in enumerate(forms)
            for spelling in spellings
            for phrase in self._phrases.get(spelling, ())
            if at + len(phrase) <= len(found)
            and all(word in forms[place] for place, word in enumerate(phrase, at))
        ]

    def found_in(self, text: str) -> str:
        """The first blocked word as it was typed, or nothing."""
        return next((text[start:end] for start, end in self._stretches(text)), "")

    def masked(self, text: str) -> str:
        letters = list(text)
        for start, end in self._stretches(text):
            letters[start:end] = "•" * (end - start)
        return "".join(letters)

    def masked_name(self, name: str) -> str:
        """People run a name's words together, as in BigTurnip99. Michelle is one word."""
        if (masked := self.masked(name)) != name or not self._phrases:
            return masked
        return f"{name[0]}•••" if self.found_in(_BETWEEN_WORDS.sub(" ", name)) else name

    def is_among(self, spellings: Iterable[str]) -> bool:
        """False if text with only these `spellings_in` it can hold no blocked word."""
        return not self._phrases.keys().isdisjoint(spellings)
