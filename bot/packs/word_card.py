"""A Stories card: a word or a short phrase, with its meaning and its forms."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from bot.language.languages import ENGLISH, code_for
from bot.language.scripts import lower_case, tokens_in
from bot.language.words import APOSTROPHES, fold, words_in
from bot.packs.cards import AnyCase, Card, Listed, whole_number

MOST_WORDS = 3
WordKind = Literal["", "creature", "thing", "stuff", "place", "verb", "action", "describer"]
_BETWEEN_WORDS = re.compile(r"\.? |-")
_INSIDE_A_WORD = str.maketrans("", "", f".・{APOSTROPHES}")


def _language_code(typed: str) -> str:
    if not (code := code_for(typed)):
        raise ValueError("is not one that I know. Give its name in English, or say “other”")
    return code


Language = Annotated[str, AfterValidator(_language_code)]


def _is_one_word(text: str) -> bool:
    """Return True for one word in any script, which may have a stop or an apostrophe inside."""
    if words_in(text) == [text]:
        return True
    letters = "".join(token[0] for token in tokens_in(text)).translate(_INSIDE_A_WORD)
    return bool(letters) and ".." not in text and letters == text.translate(_INSIDE_A_WORD)


class WordCard(Card):
    game = "stories"
    other_names = {
        "word": "term,phrase,word list,wordlist,vocabulary,vocab,keyword,card,name,text,entry,item",
        "points": "point,pts,score,value,worth",
        "meaning": "definition,def,description,explanation,gloss,hint",
        "forms": "form,variant,inflection,other forms,plural,alternative",
        "kind": "type,part of speech",
    }
    lists = ("forms",)

    word: str = Field(max_length=40)
    points: Annotated[int, BeforeValidator(whole_number)] = Field(1, ge=1, le=2)
    meaning: str = Field("", max_length=150)
    forms: Annotated[tuple[str, ...], Listed] = Field((), max_length=60)
    kind: Annotated[WordKind, AnyCase] = ""
    language: Language = ENGLISH

    @field_validator("word")
    @classmethod
    def _require_few_words(cls, typed: str) -> str:
        word = re.sub(r"(?<![.。])[.。]$", "", typed)
        words = _BETWEEN_WORDS.split(word)
        if len(words) > MOST_WORDS or not all(map(_is_one_word, words)):
            raise ValueError("must be one to three words, with only a space or a hyphen between")
        return word

    @cached_property
    def key(self) -> str:
        return fold(self.word) if self.language == ENGLISH else lower_case(self.word, self.language)

    def export(self) -> dict[str, Any]:
        cells = super().export()
        if self.language == ENGLISH:
            del cells["language"]
        return cells

    @property
    def as_played(self) -> str:
        return f"{self.word}: {self.meaning}" if self.meaning else self.word

    @property
    def wording(self) -> str:
        return self.word


def languages_of(cards: Iterable[Card]) -> Counter[str]:
    """Count the words among some cards by their language."""
    return Counter(card.language for card in cards if isinstance(card, WordCard))
