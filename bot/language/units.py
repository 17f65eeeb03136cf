"""Splits a sentence into the units that Court matches to cards: words, and each 's."""

from typing import NamedTuple

from bot.language.words import find_words, fold, is_capitalised

POSSESSIVE = "'s"

# Leaving out an apostrophe is free, except where that makes another word.
_OTHER_WORDS_WITHOUT_APOSTROPHE = frozenset(
    "cant wont were well ill hell shell id shed wed".split()
)


class Unit(NamedTuple):
    key: str
    typed: str
    capitalised: bool = False
    attached: bool = False
    """True if the unit is joined to the one before, by a hyphen or as an 's."""


def units_in(text: str) -> list[Unit]:
    units: list[Unit] = []
    end = -2
    for word in find_words(text):
        typed, key = word[0], fold(word[0])
        attached = text[end : word.start()] == "-" and bool(units)
        end = word.end()
        possessive = key.endswith(POSSESSIVE)
        if possessive:
            typed, key = typed[:-2], key[:-2]
        if (bare := key.replace("'", "")) not in _OTHER_WORDS_WITHOUT_APOSTROPHE:
            key = bare
        units.append(Unit("a" if key == "an" else key, typed, is_capitalised(typed), attached))
        if possessive:
            units.append(Unit(POSSESSIVE, word[0][-2:], attached=True))
    return units


def as_typed(units: list[Unit]) -> str:
    """Join units into text again, with their hyphens and without other punctuation."""
    gaps = ("" if unit.key == POSSESSIVE else "-" if unit.attached else " " for unit in units)
    return "".join(gap + unit.typed for gap, unit in zip(gaps, units, strict=True)).lstrip(" -")
