"""Court's deck, and reading a sentence outside a game."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from bot.games.court_deck.reader import Face, read_faces
from bot.games.court_deck.search import HAND_SIZE
from bot.messages.refusal import Refusal
from bot.messages.text import tidy
from bot.packs.court_card import CourtCard, make_edge
from bot.packs.deck import Case, Deck

SENTENCE_LIMIT = 400

Wild = Annotated[str, StringConstraints(pattern=r"^wild(:\p{L})?$")]
Words = Annotated[str, StringConstraints(pattern=r"[\p{L}\p{N}]", max_length=60)]
Edges = Annotated[dict[Words, Annotated[int, Field(ge=0, le=1000)]], Field(max_length=10)]


def _face(card: str | dict[str, int]) -> Face:
    if isinstance(card, str):
        return Face((), card.partition(":")[2])
    edges = (make_edge(text, points) for text, points in card.items())
    return Face(tuple(edge for edge in edges if edge.keys))


class CourtCase(Case):
    hand: list[Edges | Wild] = Field(min_length=1, max_length=HAND_SIZE)
    text: str = Field(max_length=SENTENCE_LIMIT)
    scoring: Literal["cards", "votes"] = "cards"

    def answer(self) -> dict[str, Any]:
        try:
            faces = [_face(card) for card in self.hand]
            reading = read_faces(faces, tidy(self.text), by_votes=self.scoring == "votes")
        except Refusal as refusal:
            return {"legal": False, "reason": str(refusal)}
        plays = [play._asdict() for play in reading.cards]
        return {"legal": True, "points": reading.points, "cards": len(plays), "reading": plays}


COURT_CARDS = Deck(CourtCard, CourtCase)
