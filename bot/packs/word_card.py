"""A Stories card: a word or a short phrase, with its meaning and its forms."""

import re
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from bot.language.words import fold, words_in
from bot.packs.cards import AnyCase, Card, Listed, whole_number

MOST_WORDS = 3
WordKind = Literal["", "creature", "thing", "stuff", "place", "verb", "action", "describer"]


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

    @field_validator("word")
    @classmethod
    def _require_few_words(cls, word: str) -> str:
        words = words_in(word)
        if not 0 < len(words) <= MOST_WORDS or words != re.split("[ -]", word):
            raise ValueError("must be one to three words, with only a space or a hyphen between")
        return word

    @cached_property
    def key(self) -> str:
        return fold(self.word)

    @property
    def wording(self) -> str:
        return self.word
