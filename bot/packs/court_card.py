"""A Court card: up to five edges, or a wild."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple, Self

from pydantic import Field, field_validator

from bot.language.units import POSSESSIVE, units_in
from bot.language.words import fold
from bot.packs.cards import AnyCase, Card, Listed

WILD = "wild"
LETTER_WILD_POINTS = 5
_VALUES = (5, 10, 20)
_LONGEST_EDGE = 40
_MOST_WILDS = 30
_WILD = re.compile(r"wild(?: ?: ?([^\W\d_]))?", re.IGNORECASE)


class Edge(NamedTuple):
    text: str
    points: int
    keys: tuple[str, ...]


@lru_cache(maxsize=8192)
def make_edge(text: str, points: int) -> Edge:
    keys = (POSSESSIVE,) if fold(text) == POSSESSIVE else tuple(unit.key for unit in units_in(text))
    return Edge(text, points, keys)


def _normalised_edge(typed: str) -> str:
    """Check a typed edge, and return it as "text:points"."""
    text, _, value = (part.strip() for part in typed.partition(":"))
    points = re.sub(r"[.,]0+$", "", value) or "5"
    if points not in map(str, _VALUES):
        raise ValueError(f"has an edge worth “{value}”; an edge is worth 5, 10 or 20")
    if not (units_in(text) and len(text) <= _LONGEST_EDGE):
        raise ValueError(f"needs a word in every edge, in {_LONGEST_EDGE} characters or fewer")
    return f"{text}:{points}"


class CourtCard(Card):
    game = "court"
    other_names = {"edges": "edge,side,face", "kind": "type,part of speech"}
    lists = ("edges",)

    edges: Annotated[tuple[str, ...], Listed] = Field(min_length=1, max_length=5)
    """The card's edges, each like "running:10". A wild has only "wild", or "wild:B"."""
    kind: Annotated[str, AnyCase] = Field("", max_length=20)
    twin: int = 0
    """A number that tells apart the plain wilds in one pack."""

    @classmethod
    def columns(cls) -> list[str]:
        return ["edges", "kind"]

    @field_validator("edges")
    @classmethod
    def _normalise_edges(cls, edges: tuple[str, ...]) -> tuple[str, ...]:
        if len(edges) == 1 and (wild := _WILD.fullmatch(edges[0])):
            return (f"{WILD}:{wild[1].upper()}" if wild[1] else WILD,)
        return tuple(map(_normalised_edge, edges))

    @cached_property
    def key(self) -> str:
        return fold("|".join(self.edges)) + "+" * self.twin

    @property
    def wording(self) -> str:
        return ", ".join(edge.text for edge in self.faces)

    def next_twin(self) -> Self | None:
        plain = self.wild == "" and self.twin < _MOST_WILDS
        return type(self)(edges=self.edges, kind=self.kind, twin=self.twin + 1) if plain else None

    @cached_property
    def wild(self) -> str | None:
        """The letter of a letter wild, "" for a plain one, and None for any other card."""
        name, _, letter = self.edges[0].partition(":")
        return letter if name == WILD and not letter.isdecimal() else None

    @property
    def faces(self) -> list[Edge]:
        """The card's edges, parsed. A wild has none."""
        if self.wild is not None:
            return []
        split = (edge.partition(":") for edge in self.edges)
        return [make_edge(text, int(points)) for text, _, points in split]


PLAIN_WILD = CourtCard(edges=(WILD,), kind=WILD)
