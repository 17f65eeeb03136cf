"""Finds the best-scoring way to play a typed sentence as cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bot.games.court_deck.search import FREE, FULL_HAND_BONUS, HAND_SIZE, Placement, best_cover
from bot.games.entries.sums import WORD_POINTS
from bot.language.units import POSSESSIVE, Unit, as_typed, units_in
from bot.language.words import fold
from bot.messages.refusal import Refusal
from bot.messages.text import Text, listed, quoted
from bot.packs.court_card import LETTER_WILD_POINTS, CourtCard, Edge

_LONGEST_NAME = 3
FREE_WORDS = ("a", "the", "and", "to", "of")
"""The words that need no card where votes decide. "An" is read as "a"."""
CARDS_THAT_SCORE = 5


class Face(NamedTuple):
    """The parts of a card that the reader needs: its edges, or a wild's letter ("" if plain)."""

    edges: tuple[Edge, ...]
    wild: str | None = None

    @classmethod
    def of(cls, card: CourtCard) -> "Face":
        return cls(tuple(card.faces), card.wild)


class Play(NamedTuple):
    card: int
    words: str
    points: int


@dataclass(frozen=True, slots=True)
class Reading:
    plays: list[Play]
    by_votes: bool = False
    """True where votes decide, so that every card is worth the same and there is no bonus."""

    @property
    def cards(self) -> list[Play]:
        return [play for play in self.plays if play.card != FREE]

    @property
    def bonus(self) -> int:
        return FULL_HAND_BONUS if len(self.plays) == HAND_SIZE and not self.by_votes else 0

    @property
    def points(self) -> int:
        if self.by_votes:
            return WORD_POINTS * min(len(self.cards), CARDS_THAT_SCORE)
        return sum(play.points for play in self.plays) + self.bonus


def read_sentence(
    hand: Sequence[CourtCard], text: str, most: int = HAND_SIZE, *, by_votes: bool = False
) -> Reading:
    return read_faces([Face.of(card) for card in hand], text, most, by_votes=by_votes)


def punctuated(reading: Reading, text: str) -> list[Play]:
    """Return the reading's plays, each with the punctuation that was typed after it.

    The last play gets none, so the closing full stop is left out.
    """
    plays, rest = [], text
    for play in reading.plays:
        _, found, after = rest.partition(play.words)
        marks, rest = re.split(r"[\w\s'’]|$", after, maxsplit=1)[0], after if found else rest
        plays.append(play._replace(words=play.words + marks))
    return [*plays[:-1], reading.plays[-1]]


def read_one_card(hand: Sequence[CourtCard], text: str) -> Play:
    faces, units = [Face.of(card) for card in hand], units_in(text)
    if fold(text) == POSSESSIVE:
        units = [Unit(POSSESSIVE, POSSESSIVE, attached=True)]
    if not units:
        raise Refusal("empty", "That has no word in it.")
    whole = [one for one in _placements(faces, units) if one.end - one.start == len(units)]
    if not whole:
        phrase = Unit(" ".join(unit.key for unit in units), as_typed(units))
        raise _not_on_a_card(faces, [phrase], sum(face.wild is not None for face in faces))
    # Between equals, a printed word is spent before a wild.
    best = max(whole, key=lambda one: (one.points, faces[one.card].wild is None))
    return Play(best.card, as_typed(units), best.points)


def read_faces(
    hand: Sequence[Face], text: str, most: int = HAND_SIZE, *, by_votes: bool = False
) -> Reading:
    units = units_in(text)
    if not units:
        raise Refusal("empty", "Your sentence has no words in it. Type some and send it again.")
    placements = list(_placements(hand, units))
    if by_votes:
        free = (at for at, unit in enumerate(units) if unit.key in FREE_WORDS)
        placements = [one._replace(points=WORD_POINTS) for one in placements]
        placements += [Placement(FREE, at, at + 1, 0) for at in free]
    cover = best_cover(placements, len(units), most)
    if cover is None and most < len(hand) and best_cover(placements, len(units), HAND_SIZE):
        raise Refusal("too_many_cards", f"That takes more than {most} cards. Take a word out.")
    if cover is None:
        raise _refusal_for(hand, units, placements)
    cover = _sparing_wilds(hand, cover, placements)
    plays = [Play(one.card, as_typed(units[one.start : one.end]), one.points) for one in cover]
    return Reading(plays, by_votes)


def _sparing_wilds(
    hand: Sequence[Face], cover: list[Placement], placements: list[Placement]
) -> list[Placement]:
    """Replace each wild with an unused card that has the same word for the same points."""
    printed = [one for one in placements if one.card != FREE and hand[one.card].wild is None]
    for at, play in enumerate(cover):
        if play.card != FREE and hand[play.card].wild is not None:
            used = {one.card for one in cover}
            same = (one for one in printed if play._replace(card=one.card) == one)
            cover[at] = next((one for one in same if one.card not in used), play)
    return cover


def _placements(hand: Sequence[Face], units: list[Unit]) -> Iterator[Placement]:
    keys = tuple(unit.key for unit in units)
    edges: dict[str, list[tuple[int, Edge]]] = {}
    for card, face in enumerate(hand):
        for edge in face.edges:
            edges.setdefault(edge.keys[0], []).append((card, edge))
    wilds = [(card, fold(face.wild)) for card, face in enumerate(hand) if face.wild is not None]
    for start, key in enumerate(keys):
        for card, edge in edges.get(key, ()):
            if keys[start : (end := start + len(edge.keys))] == edge.keys:
                yield Placement(card, start, end, edge.points)
        for end in _wild_ends(units, start):
            for card, letter in wilds:
                if key.startswith(letter):
                    yield Placement(card, start, end, LETTER_WILD_POINTS if letter else 0)


def _wild_ends(units: list[Unit], start: int) -> Iterator[int]:
    """Yield each position at which a wild that begins at `start` could end.

    A wild covers one word, a capitalised name of up to three words, or 's alone.
    """
    yield start + 1
    if units[start].key == POSSESSIVE:
        return
    words, one_word, name = 1, True, units[start].capitalised
    for end, unit in enumerate(units[start + 1 :], start + 2):
        if unit.key == POSSESSIVE:
            yield end
            continue
        words += 1
        one_word, name = one_word and unit.attached, name and unit.capitalised
        if words > _LONGEST_NAME or not (one_word or name):
            return
        yield end


def _refusal_for(hand: Sequence[Face], units: list[Unit], placements: list[Placement]) -> Refusal:
    free = {one.start for one in placements if one.card == FREE}
    placements = [one for one in placements if one.card != FREE and one.start not in free]
    needed = set(range(len(units))) - free
    if not needed or any(needed <= set(range(one.start, one.end)) for one in placements):
        return Refusal("one_card", "That is only one card. A sentence needs at least two.")
    cards_at: list[set[int]] = [set() for _ in units]
    starts = set()
    for one in placements:
        if hand[one.card].wild is None:
            starts.add(one.start)
            for at in range(one.start, one.end):
                cards_at[at].add(one.card)
    strangers = _written_words(units, [at for at in sorted(needed) if not cards_at[at]])
    wilds = sum(face.wild is not None for face in hand)
    rivals = _competing_words({at: cards_at[at] for at in sorted(starts)})
    if strangers and (len(strangers) > wilds or not rivals):
        return _not_on_a_card(hand, strangers, wilds)
    if rivals:
        words = listed([quoted(units[at].typed, 30) for at in rivals], most=4)
        return Refusal("card_twice", (words, " are on the same card, which gives only one word."))
    return Refusal("too_many_words", "That needs more cards than you have. Take a word out.")


def _written_words(units: list[Unit], places: list[int]) -> list[Unit]:
    """Return the words at these positions as the player sees them, each joined to its 's."""
    words = []
    for at in dict.fromkeys(at - (units[at].key == POSSESSIVE) for at in places):
        whole = units[at : at + 1 + (at + 1 < len(units) and units[at + 1].key == POSSESSIVE)]
        words.append(Unit("".join(unit.key for unit in whole), as_typed(whole)))
    return words


def _competing_words(cards_at: dict[int, set[int]]) -> list[int]:
    """Return the positions of words that compete for too few cards, or [] if none do."""
    for cards in dict.fromkeys(map(frozenset, cards_at.values())):
        rivals = [at for at, able in cards_at.items() if able <= cards]
        if len(rivals) > len(cards):
            return rivals
    return []


def _not_on_a_card(hand: Sequence[Face], strangers: list[Unit], wilds: int) -> Refusal:
    """Build the refusal for words that are on none of the player's cards.

    It names first the word most like one on a card, since that is the likeliest typo.
    """
    edges = [edge for face in hand for edge in face.edges]

    def likeness(pair: tuple[Unit, Edge]) -> float:
        unit, edge = pair
        return max(OSA.normalized_similarity(unit.key, key) for key in edge.keys)

    pairs = [(unit, edge) for unit in strangers[:HAND_SIZE] for edge in edges]
    word, edge = max(pairs, key=likeness, default=(strangers[0], None))
    text: list[Text] = [quoted(word.typed, 30), " is not on your cards"]
    text += (
        ["; you have ", quoted(edge.text), "."] if edge and likeness((word, edge)) >= 0.4 else ["."]
    )
    if others := [
        quoted(one, 30) for one in dict.fromkeys(u.typed for u in strangers) if one != word.typed
    ]:
        text += [" Nor is ", listed(others, most=4, last="or"), "."]
    fix = " A wild covers one word or one name, and a letter wild needs its letter."
    return Refusal("not_on_a_card", (*text, fix if wilds else " Use the words just as printed."))
