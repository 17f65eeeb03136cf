"""Building a grammatical sentence from a hand, for computer players and for advice.

It relies on the order of a card's edges: a noun's singular then plural; a verb's base, -s and past
forms; a link's preposition then conjunction; and a plain adjective or determiner first.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from bot.games.court_deck.reader import Play
from bot.language.words import fold
from bot.packs.court_card import CourtCard

_NAMES = (
    "Agnes Barry Cecil Doris Ethel Fergus Gladys Horace Ingrid Jasper Keith Lulu Mabel Nigel Olga "
    "Percy Quentin Rupert Sheila Trevor Ursula Vera Walter Xavier Yolanda Zelda"
)
_SHARES_A_SUBJECT = ("and", "but", "or")


def _edges(card: CourtCard) -> list[str]:
    return [edge.text for edge in card.faces]


def _form(edges: list[str], index: int) -> str:
    """Return the edge at `index`, or the last edge if the card has too few.

    A community's own card may have fewer edges than a built-in one.
    """
    return edges[min(index, len(edges) - 1)]


class _Builder:
    def __init__(self, hand: Sequence[CourtCard], rng: Random) -> None:
        cards = rng.sample(hand, len(hand))

        def kind(*kinds: str) -> list[list[str]]:
            return [_edges(card) for card in cards if card.kind in kinds and card.faces]

        self._rng = rng
        self._verbs = [card for card in cards if card.kind in ("verb", "lone verb") and card.faces]
        self._links = kind("link") + [["with", "and"] for card in cards if card.wild == ""]
        self._describers, pointers = kind("describer"), kind("pointer")
        self._places = [rng.choice(edges) for edges in kind("place")]
        letters = [card.wild for card in cards if card.wild]
        names = [name for name in _NAMES.split() if name[0] in letters]
        self._actors = [self._noun_phrase(noun, pointers) for noun in kind("noun")]
        self._actors.reverse()  # The last is taken first, and the best dressed should lead.
        self._actors[1:1] = [*names, *(rng.choice(edges) for edges in kind("name"))]
        if len(self._actors) == 1 and self._places:
            self._actors.insert(0, self._places.pop())  # The verb may need an object.

    def _noun_phrase(self, noun: list[str], pointers: list[list[str]]) -> str:
        adjective = self._describers.pop()[:1] if self._describers else []
        if not pointers:
            return " ".join([*adjective, _form(noun, 1)])
        return " ".join([pointers.pop()[0], *adjective, _form(noun, self._rng.random() < 0.3)])

    def _predicate(self) -> str:
        verb = next((v for v in self._verbs if v.kind == "lone verb" or self._actors), None)
        if verb is None:
            return ""
        self._verbs.remove(verb)
        past = _form(_edges(verb), 2)
        return f"{past} {self._actors.pop()}" if verb.kind == "verb" else past

    def clause(self) -> str:
        subject = self._actors.pop() if self._actors else ""
        predicate = self._predicate() if subject else ""
        return f"{subject} {predicate}" if predicate else ""

    def second_clause(self) -> str:
        if not (self._links and self._verbs):
            return ""
        links = sorted(self._links, key=lambda link: _form(link, 1) not in _SHARES_A_SUBJECT)
        conjunction, actors = _form(links[0], 1), list(self._actors)
        rest = self._predicate() if conjunction in _SHARES_A_SUBJECT else self.clause()
        if not rest:
            self._actors = actors
            return ""
        self._links.remove(links[0])
        return f"{conjunction} {rest}"

    def setting(self) -> str:
        others = self._places or self._actors
        return f"{self._links.pop(0)[0]} {others.pop()}" if self._links and others else ""


def build_sentence(
    hand: Sequence[CourtCard], rng: Random, *, simple: bool = False, bare: bool = False
) -> str:
    """Build a sentence from a hand, grammatical if the cards allow it.

    A `simple` sentence has one clause; a `bare` one is only a subject, a verb and an object.
    """
    if bare:
        hand = [
            card
            for card in hand
            if card.kind not in ("describer", "pointer", "link") and card.faces
        ] or hand
    builder = _Builder(hand, rng)
    parts = [builder.clause()]
    if not parts[0]:
        # Cards with no kind give grammar nothing to go on, so this is merely playable.
        parts = [_edges(card)[0] if card.faces else f"{card.wild or 'S'}am" for card in hand[:3]]
    elif simple or bare:
        parts.append(builder.setting())
    else:
        parts += [builder.second_clause(), builder.setting(), builder.setting()]
    text = " ".join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}."


class NextWord(NamedTuple):
    text: str
    can_end: bool


_THINGS = ("noun", "name", "place")
_THING_NEXT = ("pointer", "describer", *_THINGS)
_FOLLOWERS = {
    "verb": _THING_NEXT,
    "link": _THING_NEXT,
    "pointer": ("describer", "noun"),
    "describer": ("noun",),
    "lone verb": ("link",),
}


def next_word(
    so_far: Sequence[CourtCard],
    hand: Sequence[CourtCard],
    rng: Random,
    *,
    named: bool = False,
    last: bool = False,
) -> NextWord | None:
    """Pick a word from the hand that can continue the sentence, or return None if none can.

    `named` means that a name is already the subject. `last` asks for a word that can end it.
    """
    kinds = [*(["name"] if named else []), *(card.kind for card in so_far)]
    has_verb = any("verb" in kind for kind in kinds)
    after_a_thing = ("link",) if has_verb else ("verb", "lone verb")
    wanted = _FOLLOWERS.get(kinds[-1], after_a_thing) if kinds else _THING_NEXT
    for card in rng.sample(hand, len(hand)):
        can_end = card.kind == "lone verb" or (has_verb and card.kind in _THINGS)
        if card.faces and card.kind in wanted and (can_end or not last):
            form = 2 if "verb" in card.kind else 1 if card.kind == "noun" else 0
            return NextWord(_form(_edges(card), form), can_end)
    return None


_AUXILIARY_VERBS = frozenset("is are was were am has have had will can must did".split())


def is_salad(hand: Sequence[CourtCard], plays: Sequence[Play]) -> bool:
    """Return True if the played cards are a heap of words rather than a sentence.

    A heap has no verb, has runs of cards of one kind, or is mostly words picked for their points.
    """
    cards = [hand[play.card] for play in plays]
    if not all(card.kind for card in cards):
        return False  # A community's own cards give grammar nothing to go on.
    words = [fold(play.words).rstrip(",;:.!?") for play in plays]
    verbs = (
        card.wild == ""
        or word in _AUXILIARY_VERBS
        or ("verb" in card.kind and word in map(fold, _edges(card)[:3]))
        for card, word in zip(cards, words, strict=True)
    )
    alike = sum(one.kind == following.kind for one, following in pairwise(cards))
    high_scoring = sum(play.points > 5 for play in plays)
    return not any(verbs) or alike >= 3 or (high_scoring >= 4 and 3 * high_scoring > 2 * len(plays))
