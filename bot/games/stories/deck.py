"""The Stories deck, and scoring a story outside a game."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.games.stories.scoring import count_words, score_story
from bot.language.dictionary import rarity
from bot.language.languages import ENGLISH
from bot.language.scripts import has_no_spaces
from bot.language.words import fold
from bot.messages.text import tidy
from bot.packs.deck import Case, Deck
from bot.packs.word_card import Language, WordCard

STORY_LIMIT = 600


_COMMON = 15_000
"""How many of English's commonest words count as common."""


def is_common(card: WordCard) -> bool:
    return card.points == 1 and rarity(card.key) < _COMMON


@cache
def _forms() -> dict[str, tuple[str, ...]]:
    return {card.key: card.forms for card in WORDS.cards if isinstance(card, WordCard)}


class StoryCase(Case):
    words: dict[str, Annotated[int, Field(ge=1, le=2)]] = Field(min_length=1, max_length=20)
    text: str = Field(max_length=STORY_LIMIT)
    scoring: Literal["cards", "votes"] = "cards"
    language: Language = ENGLISH

    def _card(self, word: str, points: int) -> WordCard:
        if self.language != ENGLISH:
            return WordCard(word=word, points=points, language=self.language)
        word = word if has_no_spaces(word) else fold(word)
        return WordCard(word=word, points=points, forms=_forms().get(word, ()))

    def answer(self) -> dict[str, Any]:
        cards = {(card := self._card(*one)).key: card for one in self.words.items()}
        scorer = count_words if self.scoring == "votes" else score_story
        score = scorer(list(cards.values()), tidy(self.text))
        uses = [
            {
                "word": use.card.word,
                "typed": use.word.text,
                "points": use.points,
                "ruling": use.ruling.name.lower() if use.ruling else None,
            }
            for use in score.uses
        ]
        return {"points": score.points, "doubling": score.doubling, "uses": uses}


WORDS = Deck(WordCard, StoryCase)
