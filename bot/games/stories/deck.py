"""Scores a story outside a game, with the deck's forms for the words that are in it."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bot.games.stories.game import Stories
from bot.games.stories.scoring import score_story
from bot.language.words import fold
from bot.messages.text import tidy
from bot.packs.builtin import builtin_cards
from bot.packs.word_card import WordCard


@cache
def _forms() -> dict[str, tuple[str, ...]]:
    return {card.key: card.forms for card in builtin_cards("stories") if isinstance(card, WordCard)}


class StoryCase(BaseModel):
    words: dict[str, Annotated[int, Field(ge=1, le=2)]] = Field(min_length=1, max_length=20)
    text: str = Field(max_length=Stories.entry_limit)

    def answer(self) -> dict[str, Any]:
        cards = {
            fold(word): WordCard(word=fold(word), points=points, forms=_forms().get(fold(word), ()))
            for word, points in self.words.items()
        }
        score = score_story(list(cards.values()), tidy(self.text))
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
