"""A community's blocked words."""

import re
from collections.abc import Callable, Iterable

from bot.language.dictionary import lemma
from bot.language.forms import without_clitic
from bot.language.scripts import bare_forms, has_no_spaces, lower_case, tokens_in, without_stress
from bot.language.words import find_words, fold, words_in

_PLAIN = re.compile(r"[A-Za-z ,|-]*")
_BETWEEN_WORDS = re.compile(r"^[xX]{2,}|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\d_]+")


def _spellings(word: str) -> set[str]:
    """Return what a word may stand for, with all of its accents taken off."""
    bare = without_clitic(folded := fold(word))
    return {folded, bare, lemma(bare)}


def _with_its_letters(word: str) -> str:
    return without_stress(lower_case(word)).casefold()


def _exact_spellings(word: str) -> set[str]:
    letters = _with_its_letters(word)
    joined_to = (one for one in bare_forms(letters) if one[1:])
    return {letters, lemma(letters), letters.removesuffix("s"), *joined_to}


def spellings_in(text: str) -> tuple[str, ...]:
    """Return every spelling under which a word of the text could be blocked."""
    found = {spelling for word in words_in(text) for spelling in _spellings(word)}
    if not _PLAIN.fullmatch(text):
        for token in tokens_in(text):
            found |= _spellings(token[0]) | _exact_spellings(token[0])
    return tuple(found)


class _Phrases(dict[str, list[list[str]]]):
    """Phrases by their first words."""

    def add(self, words: list[str]) -> None:
        if words:
            self.setdefault(words[0], []).append(words)

    def spans(
        self, words: Iterable[re.Match[str]], spellings_of: Callable[[str], set[str]]
    ) -> list[tuple[int, int]]:
        """Return the start and end of each of these phrases among a text's words."""
        found = list(words) if self else []
        forms = [spellings_of(word[0]) for word in found]
        return [
            (found[at].start(), found[at + len(phrase) - 1].end())
            for at, spellings in enumerate(forms)
            for spelling in spellings
            for phrase in self.get(spelling, ())
            if at + len(phrase) <= len(found)
            and all(word in forms[place] for place, word in enumerate(phrase, at))
        ]


class BlockedWords:
    """Finds blocked words and phrases in text, as whole words in any case or ordinary form.

    In those that are `exact`, a letter such as ñ matches only itself. The others match whatever
    accents are put on them.
    """

    def __init__(self, phrases: Iterable[str] = (), exact: Iterable[str] = ()) -> None:
        self._loose, self._unspaced, self._exact = _Phrases(), _Phrases(), _Phrases()
        keep_their_letters = set(exact)
        for phrase in phrases:
            if phrase in keep_their_letters:
                self._exact.add([_with_its_letters(token[0]) for token in tokens_in(phrase)])
            else:
                self._loose.add(words_in(fold(phrase)))
                self._unspaced.add([token[0] for token in tokens_in(fold(phrase))])

    def __bool__(self) -> bool:
        return bool(self._loose or self._exact)

    def _blocked_spans(self, text: str) -> list[tuple[int, int]]:
        """Return the start and end of each blocked word or phrase in the text."""
        if not self:
            return []
        spans = self._loose.spans(find_words(text), _spellings)
        spans += self._exact.spans(tokens_in(text), _exact_spellings)
        if has_no_spaces(text):
            spans += self._unspaced.spans(tokens_in(text), _spellings)
        return sorted(spans)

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
        if (masked := self.masked(name)) != name or not self:
            return masked
        return f"{name[0]}•••" if self.found_in(_BETWEEN_WORDS.sub(" ", name)) else name

    def is_among(self, spellings: Iterable[str]) -> bool:
        """Return True if a blocked phrase starts with one of these spellings.

        Given `spellings_in(text)`, this is a quick way to rule the text out.
        """
        return any(
            one in self._loose or one in self._unspaced or one in self._exact for one in spellings
        )
