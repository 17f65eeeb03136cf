"""Dealing hands that make sentences, and showing them."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from bot.games.court_deck.reader import CARDS_THAT_SCORE, Reading
from bot.games.court_deck.search import HAND_SIZE
from bot.messages.panels import Media
from bot.messages.text import (
    Bold,
    Text,
    Typed,
    bullets,
    counted,
    joined,
    lines,
    listed,
    paragraphs,
    printed,
)
from bot.packs.court_card import LETTER_WILD_POINTS, CourtCard, Edge
from bot.packs.dealer import Dealer, Pile

_FREE = "Free: a, an, the, and, to, of."


class Suit(NamedTuple):
    """A group of cards that do the same job in a sentence, and how many a good hand holds."""

    label: str
    fewest: int
    most: int

    @property
    def menu(self) -> str:
        return "Small words" if self.label == "Small" else f"{self.label}s"


# In the order in which a sentence tends to need them. The fewest of each make a sentence.
POINTERS, DESCRIBERS, NOUNS = Suit("Small", 1, 2), Suit("Describer", 1, 2), Suit("Noun", 2, 3)
VERBS, LINKS, NAMES = Suit("Verb", 1, 3), Suit("Link", 1, 2), Suit("Name", 0, 1)
OTHERS, WILDS = Suit("Card", 0, 3), Suit("Wild", 0, 1)
_SUITS = (POINTERS, DESCRIBERS, NOUNS, VERBS, LINKS, NAMES, OTHERS, WILDS)
_BY_KIND = {
    "pointer": POINTERS, "describer": DESCRIBERS, "noun": NOUNS, "verb": VERBS, "lone verb": VERBS,
    "link": LINKS, "name": NAMES, "place": NAMES,
}  # fmt: skip


def suit_of(card: CourtCard) -> Suit:
    return WILDS if card.wild is not None else _BY_KIND.get(card.kind, OTHERS)


class Piles:
    """A deck split into one pile for each suit, from which hands are dealt.

    Each suit is dealt at the pace of the others, so the whole deck is seen before any repeat.
    """

    def __init__(self, dealer: Dealer, cards: Sequence[CourtCard]) -> None:
        suits: dict[Suit, list[CourtCard]] = {}
        for card in cards:
            suits.setdefault(suit_of(card), []).append(card)
        self._piles = {suit: Pile(dealer, suited) for suit, suited in suits.items()}

    def fill(
        self, hand: list[CourtCard], size: int, rng: Random, out: Collection[str] = ()
    ) -> list[CourtCard]:
        """Return the hand, topped up to `size` cards.

        Cards that are `out` are in use elsewhere, and are dealt only if the deck runs short.
        """
        mine = {card.key for card in hand}
        hand = list(hand)
        for suit, count in self._suits_to_draw(hand, size, rng).items():
            pile = self._piles[suit]
            held = {*mine, *out}
            if not pile.has(count, besides=held):
                held = mine  # The table is too big for one deck, so this is a second copy.
            hand += pile.draw(count, rng, held)
        return sorted(hand, key=lambda card: _SUITS.index(suit_of(card)))

    def _suits_to_draw(self, hand: list[CourtCard], size: int, rng: Random) -> Counter[Suit]:
        # The wild that everyone keeps is no part of the deck's share.
        have = Counter(suit_of(card) for card in hand if card.wild != "")
        unseen = {suit: len(pile.unseen) for suit, pile in self._piles.items()}
        want: Counter[Suit] = Counter()

        def need(suit: Suit) -> tuple[bool, bool, float]:
            count = have[suit] + want[suit]
            share_left = (unseen[suit] - want[suit] - rng.random()) / len(self._piles[suit].cards)
            lacking = count < suit.fewest
            if size < HAND_SIZE and suit in (NOUNS, NAMES):
                # Two nouns in every short hand would use them up early, so a name can be one.
                subjects = sum(have[one] + want[one] for one in (NOUNS, NAMES))
                lacking = subjects < NOUNS.fewest and count < suit.most
            return lacking, count < suit.most, share_left

        for _ in range(size - len(hand)):
            room = (
                suit
                for suit, pile in self._piles.items()
                if have[suit] + want[suit] < len(pile.cards)
            )
            if suit := max(room, key=need, default=None):
                want[suit] += 1
        return want


def _edge(edge: Edge) -> Text:
    word = printed(edge.text)
    return word if edge.points == 5 else (Bold(word), f"\N{NO-BREAK SPACE}({edge.points})")


def card_words(card: CourtCard, *, values: bool = True) -> Text:
    return joined(", ", (_edge(edge) if values else printed(edge.text) for edge in card.faces))


def card_line(card: CourtCard, *, values: bool = True) -> Text:
    """Show one card on a line, with its printed `values` unless votes decide."""
    if card.wild:
        worth = f" ({LETTER_WILD_POINTS})" if values else ""
        return f"Wild {card.wild}: a word or name starting with {card.wild}{worth}"
    if card.wild == "":
        return "Wild: any word or name, or ’s" + (" (0)" if values else "")
    label = "Place" if card.kind == "place" else suit_of(card).label
    return (f"{label}: ", card_words(card, values=values))


def card_name(card: CourtCard) -> Text:
    return printed(card.faces[0].text) if card.faces else f"wild {card.wild}".strip()


def show_hand(hand: Sequence[CourtCard], *, values: bool = True) -> Text:
    how = (
        "One word from a card. Unmarked words score 5."
        if values
        else f"One word from a card. {_FREE}"
    )
    return paragraphs(how, bullets(*(card_line(card, values=values) for card in hand)))


def show_hand_in_brief(hand: Sequence[CourtCard]) -> Text:
    """Show a whole hand in one paragraph, with each card's first word in bold."""

    def shown(card: CourtCard) -> Text:
        others = (printed(edge.text) for edge in card.faces[1:])
        return joined(", ", (Bold(card_name(card)), *others))

    return joined(" · ", (*map(shown, hand), _FREE))


def hand_picture(hand: Sequence[CourtCard], *, values: bool = True) -> Media:
    def drawn(card: CourtCard) -> str:
        edges = [f"{e.text}:{e.points if values and e.points != 5 else ''}" for e in card.faces]
        stands_for = (
            (f"starts with {card.wild}:", "scores 5:") if card.wild else ("or word:", "scores 0:")
        )
        wild = ("WILD:", "any name:", *stands_for[: 2 if values else 1])
        return "|".join([suit_of(card).label, *(edges or wild)])

    alt = f"Your {counted(len(hand), 'card')}, as listed in this message."
    note = "Unmarked words are worth 5." if values else "2 points a card, up to five."
    return Media("picture", "hand", alt, (note, *map(drawn, hand)), extra=True)


def show_reading(hand: Sequence[CourtCard], reading: Reading) -> Text:
    """Show how a sentence was read, card by card, and which cards were left over."""
    rows: list[Text] = []
    for number, play in enumerate(reading.cards):
        card = hand[play.card]
        scores = not reading.by_votes or number < CARDS_THAT_SCORE
        by_wild = (" (", card_name(card), ")") if card.wild is not None else ""
        rows.append(("✓ ", Bold(Typed(play.words)), by_wild, f" +{play.points}" if scores else ""))
    played = {play.card for play in reading.plays}
    left = [card_name(card) for index, card in enumerate(hand) if index not in played]
    if reading.bonus:
        rows.append(("✓ ", Bold("all ten cards"), f" +{reading.bonus}"))
    return paragraphs(lines(*rows), ("Left over: ", listed(left), ".") if left else "")
