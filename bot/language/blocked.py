"""A community's blocked words."""

from collections.abc import Iterable

from bot.language.dictionary import lemma
from bot.language.forms import without_clitic
from bot.language.words import find_words, fold, words_in

_INSIDE_A_NAME = 4
"""A blocked word this long is looked for inside names too, where people run words together."""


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
        bare = [without_clitic(fold(word[0])) for word in found]
        forms = [{fold(word[0]), one, lemma(one)} for word, one in zip(found, bare, strict=True)]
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
        letters = "".join(filter(str.isalnum, fold(name)))
        run_together = ("".join(words) for phrases in self._phrases.values() for words in phrases)
        if any(len(word) >= _INSIDE_A_NAME and word in letters for word in run_together):
            return f"{name[0]}•••"
        return self.masked(name)
