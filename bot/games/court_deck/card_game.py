"""The base of every game with Court's deck: hands, reading a sentence, and objecting to one."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random
from typing import ClassVar, cast

from bot.engine.dealing import draw_own_card
from bot.engine.jury import Vote
from bot.engine.phase import Moment, Move
from bot.games.court_deck.deck import COURT_CARDS, SENTENCE_LIMIT
from bot.games.court_deck.grammar import build_sentence, is_salad
from bot.games.court_deck.hands import (
    Piles,
    hand_picture,
    show_hand,
    show_hand_in_brief,
    show_reading,
)
from bot.games.court_deck.reader import Play, Reading, punctuated, read_sentence
from bot.games.court_deck.search import HAND_SIZE
from bot.games.entries.computer import ComputerPlayer
from bot.games.entries.entry import Entry, Trial
from bot.games.entries.game import EntryGame
from bot.games.entries.wording import Wording
from bot.messages.panels import Panel, Paragraph, Reply, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import Text, paragraphs, quoted
from bot.packs.cards import Card
from bot.packs.court_card import PLAIN_WILD, CourtCard
from bot.packs.dealer import Dealer

_COMPUTER_REASONS = (
    "I have run the numbers, and that could never happen.",
    "That is not a sentence. That is a shopping list.",
    "I read it three times and it got worse.",
    "No witness has ever seen such a thing.",
)


class CardComputer(ComputerPlayer["CardGame"]):
    def write(self, game: "CardGame", side: str, rng: Random) -> str:
        hand = game.hands[side]
        text = build_sentence(
            hand, rng, simple=rng.random() < 0.3 or game.longest_sentence < len(hand)
        )
        try:
            game.reading(side, text)
        except Refusal:  # It takes more cards than this game allows.
            return build_sentence(hand, rng, bare=True)
        return text

    def is_salad(self, game: "CardGame", entry: Entry) -> bool:
        hand = game.hands[entry.side]
        if not game.votes_decide:
            return is_salad(hand, game.so_far(entry.side))
        try:
            return is_salad(hand, read_sentence(hand, entry.text).plays)
        except Refusal:  # It has free words, which the computer's grammar does not know.
            return False

    def vote(self, game: "CardGame", entry: Entry, trial: Trial | None, rng: Random) -> Vote:
        return (
            "up"
            if not self.is_salad(game, entry) and rng.random() < (0.65 if trial else 0.9)
            else "down"
        )

    def objection(self, game: "CardGame", entry: Entry, rng: Random) -> tuple[str, str] | None:
        if game.trials_of(entry):
            return None
        if self.is_salad(game, entry):
            return "", "That is a heap of words, not a sentence."
        objects = rng.random() < 0.7 / len(game.entries)
        return ("", rng.choice(_COMPUTER_REASONS)) if objects else None


class CardGame(EntryGame):
    """A game in which each entry is a sentence made from a hand of Court's cards."""

    deck = COURT_CARDS
    hand_size: ClassVar[int] = HAND_SIZE
    longest_sentence: ClassVar[int] = HAND_SIZE
    """The most cards that one sentence may use."""

    wording = Wording(
        "sentence",
        "sentences",
        objection="Object",
        objection_label="What is wrong with it?",
        question="is it grammatical, and does it make sense?",
        trial_question="$Question 👍 yes, 👎 no.",
    )
    computer = CardComputer()
    entry_limit = SENTENCE_LIMIT
    scoring_unit = "card"

    hands: dict[str, list[CourtCard]] = {}
    discards: list[str] = []
    """The keys of the cards swapped away in this deal, which are not to be drawn again in it."""
    built: dict[str, list[Play]] = {}
    """The cards that each side has tapped into its sentence."""

    @property
    def deal_size(self) -> int:
        return self.hand_size

    def piles(self, at: Moment) -> Piles:
        return Piles(at.dealer, self.cards_in_play(at.dealer, CourtCard))

    def cards_out(self) -> set[str]:
        return {*self.discards, *(card.key for hand in self.hands.values() for card in hand)}

    def kept(self) -> list[CourtCard]:
        """Return the wilds that every hand holds and can never swap.

        They make up the difference between the hand size and the number of cards dealt.
        """
        return [PLAIN_WILD] * (self.hand_size - self.deal_size)

    def cards_from(self, dealer: Dealer, packs: Sequence[str]) -> list[Card]:
        # With a wild in every hand, a second plain one would only be a card worth nothing.
        cards = super().cards_from(dealer, packs)
        return [c for c in cards if cast("CourtCard", c).wild != ""] if self.kept() else cards

    def deal_hands(self, sides: Collection[str], at: Moment) -> None:
        self.hands, self.discards, self.built = {}, [], {}
        cards = self.cards_in_play(at.dealer, CourtCard)
        ours = draw_own_card(self, cards, at.dealer) if sides else []
        lucky = self.dice.throw().choice(list(sides)) if ours else None
        deck = Piles(at.dealer, cards)
        for side in sides:
            self.fill(side, self.kept() + (ours if side == lucky else []), deck)

    def fill(self, side: str, held: list[CourtCard], deck: Piles) -> None:
        self.hands[side] = deck.fill(held, self.hand_size, self.dice.throw(), self.cards_out())

    def swap(self, side: str, chosen: Collection[int], at: Moment) -> None:
        hand = self.hands[side]
        self.discards += [hand[index].key for index in sorted(chosen)]
        self.fill(side, [card for i, card in enumerate(hand) if i not in chosen], self.piles(at))

    def brief(self) -> Text:
        return "Make one sensible sentence from your cards."

    def hand(self, side: str) -> Text:
        return (
            show_hand(self.cards_in_view(side), values=not self.votes_decide)
            if side in self.hands
            else ""
        )

    @property
    def has_long_entries(self) -> bool:
        return not self.votes_decide  # A one-line box leaves a phone room for the whole hand.

    def form_text(self, side: str) -> Text:
        if self.votes_decide:
            return show_hand_in_brief(self.cards_in_view(side))
        return super().form_text(side)

    def cards_in_view(self, side: str) -> list[CourtCard]:
        return self.hands[side]

    def hand_panel(self, side: str) -> Panel:
        """Show a side its cards, as text and usually as a picture too.

        A game that lists hands in its own way gets no picture, since it may be hiding a card.
        """
        cards, text = self.cards_in_view(side), self.hand(side)
        if text != show_hand(cards, values=not self.votes_decide):
            return Panel("Your cards", text)
        return Panel("Your cards", tone=Tone.BARE).plus(
            hand_picture(cards, values=not self.votes_decide), Paragraph(text, "small")
        )

    def so_far(self, side: str) -> list[Play]:
        """Return the cards in a side's sentence, whether it was tapped or typed."""
        with suppress(Refusal):  # A word that was blocked later has been masked.
            if side not in self.built and side in self.entries:
                return punctuated(self.reading(side, text := self.entries[side].text), text)
        return self.built.get(side, [])

    def strike(self, player: str) -> None:
        super().strike(player)
        if (side := self.roster.side_of(player)) not in self.entries or self.entries[side].number:
            self.built.pop(side, None)

    def on_cards(self, move: Move, at: Moment) -> Reply:
        if (side := self.require_seat(move.person)) in self.hands:
            return self.hand_panel(side)
        raise Refusal("no_hand", "You have no cards yet. You will be dealt in at the next deal.")

    def reading(self, side: str, text: str) -> Reading:
        return read_sentence(
            self.hands[side], text, self.longest_sentence, by_votes=self.votes_decide
        )

    def read_entry(self, player: str, text: str) -> tuple[Entry, Text]:
        side = self.roster.side_of(player)
        reading = self.reading(side, text)
        entry = Entry(side=side, author=player, text=text, points=reading.points)
        next_step = "It counts as it is, and you can still change it."
        return entry, paragraphs(show_reading(self.hands[side], reading), next_step)

    def charge(self, trial: Trial) -> Text:
        to = (" to ", quoted(trial.word)) if trial.word else ""
        return (self.roster.shown(trial.objector), " objects", to, ": ", quoted(trial.reason))

    def rule_on(self, trial: Trial) -> str:
        if not trial.sustained:
            return "Overruled. The sentence stands."
        self.numbered(trial.entry).rejected = True
        return f"{'Conceded' if trial.plea == 'concede' else 'Sustained'}. The sentence scores 0."
