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
    """Return every spelling under which a word of the text could be blocked."""
    return tuple({spelling for word in words_in(text) for spelling in _spellings(word)})


class BlockedWords:
    """Finds blocked words and phrases in text, as whole words in any case or ordinary form."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._phrases: dict[str, list[list[str]]] = {}
        for words in filter(None, (words_in(fold(phrase)) for phrase in phrases)):
            self._phrases.setdefault(words[0], []).append(words)

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def _blocked_spans(self, text: str) -> list[tuple[int, int]]:
        """Return the start and end of each blocked word or phrase in the text."""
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
        """Return the first blocked word or phrase as it was typed, or "" if there is none."""
        return next((text[start:end] for start, end in self._blocked_spans(text)), "")

    def masked(self, text: str) -> str:
        letters = list(text)
        for start, end in self._blocked_spans(text):
            letters[start:end] = "•" * (end - start)
        return "".join(letters)

    def masked_name(self, name: str) -> str:
        """Mask a name that holds a blocked word, even one run together as in BigTurnip99.

        A name such as Michelle is one word, and nothing inside it is blocked.
        """
        if (masked := self.masked(name)) != name or not self._phrases:
            return masked
        return f"{name[0]}•••" if self.found_in(_BETWEEN_WORDS.sub(" ", name)) else name

    def is_among(self, spellings: Iterable[str]) -> bool:
        """Return True if a blocked phrase starts with one of these spellings.

        Given `spellings_in(text)`, this is a quick way to rule the text out.
        """
        return not self._phrases.keys().isdisjoint(spellings)
