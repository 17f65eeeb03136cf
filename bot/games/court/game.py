"""The rules of Court."""

from collections.abc import Collection
from random import Random
from typing import Any

from bot.games.court import manual
from bot.games.court.grammar import build_sentence, has_a_verb
from bot.games.court.hands import Deck, show_hand, show_reading
from bot.games.court.options import CourtOptions
from bot.games.court.phases import BUILDING, LOCK_BONUS, SWAPPING
from bot.games.court.reader import Reading, read_sentence
from bot.games.court.search import HAND_SIZE
from bot.games.game import Ending
from bot.games.phase import Moment, Phase
from bot.games.phases.entry import Entry, Trial
from bot.games.phases.judged import JUDGED_PHASES, JudgedGame
from bot.games.phases.jury import Vote
from bot.games.phases.scores import SCORES
from bot.games.phases.showdown import SHOWDOWN
from bot.packs.cards import Card
from bot.packs.court_card import PLAIN_WILD, CourtCard
from bot.packs.dealer import Dealer
from bot.text import Bold, Text, counted, lines, paragraphs, quoted

FAILED_OBJECTION = 5

_CLOCKS = {
    "fixed": f"The first to lock gets {LOCK_BONUS} more.",
    "first-lock": f"The first to lock gets {LOCK_BONUS} more, and starts the timer for the rest.",
    "casual": f"No hurry, but the first to lock gets {LOCK_BONUS} more.",
    "sudden": f"The first to lock gets {LOCK_BONUS} more. The last scores nothing!",
    "lightning": "Be quick! There is no lock bonus.",
}
_COMPUTER_REASONS = (
    "I have run the numbers, and that could never happen.",
    "That is not a sentence. That is a shopping list.",
    "I read it three times and it got worse.",
    "No witness has ever seen such a thing.",
)


class Court(JudgedGame):
    name = deck = "court"
    title = "Court"
    aliases = ("You've Been Sentenced", "sentenced")
    pitch = "Build a sentence from ten cards, then defend it before a jury."
    in_brief = manual.IN_BRIEF
    rules = manual.RULES
    phases = (*JUDGED_PHASES, SWAPPING, BUILDING, SHOWDOWN)
    fewest_players = 2

    noun, nouns = "sentence", "sentences"
    entry_limit = 400
    objection = "Object"
    objection_label = "What is wrong with it?"
    question = "is it grammatical, and does it make sense?"
    trial_question = f"{question.capitalize()} 👍 yes, 👎 no."

    options: CourtOptions
    hands: dict[str, list[CourtCard]] = {}
    discards: list[str] = []
    """Swapped this round, so not to be drawn again in it."""
    locks: list[str] = []
    first_lock: str | None = None
    advised: list[str] = []
    finalists: list[str] = []
    """The tied leaders, once the jury is hung."""

    @property
    def usual_target(self) -> int:
        return 300 if self.options.discard else 200

    def after(self, phase: Phase[Any], at: Moment) -> Phase[Any] | None:
        if phase is SWAPPING:
            return BUILDING
        if not self.finalists or phase is SCORES:
            return super().after(phase, at)
        if phase is BUILDING and len(self.entries) > 1:
            return SHOWDOWN
        standing = {
            entry.number: entry.side for entry in self.entries.values() if not entry.forfeit
        }
        winners = [standing[number] for number in self.ballot.leaders(standing)]
        winners = winners or [side for side, entry in self.entries.items() if not entry.forfeit]
        self.end(Ending.FINISHED, winners or self.finalists)
        return None

    def after_scoring(self, at: Moment) -> Phase[Any] | None:
        leaders = self.leaders()
        if len(leaders) > 1 and self.reached_target():
            self.finalists = leaders
            return SCORES
        return super().after_scoring(at)

    # Dealing.

    @property
    def deal_size(self) -> int:
        return HAND_SIZE - self.options.wild

    def is_dealt(self, card: Card) -> bool:
        # With a wild in every hand, a second plain one would only be a card worth nothing.
        return not (self.options.wild and isinstance(card, CourtCard) and card.wild == "")

    def _deck(self, dealer: Dealer) -> Deck:
        return Deck(dealer, self.cards_in_play(dealer, CourtCard))

    def may_write(self, side: str) -> bool:
        return side in self.finalists or not self.finalists

    def deal(self, at: Moment) -> Phase[Any]:
        self.hands, self.discards, self.locks, self.advised = {}, [], [], []
        self.first_lock = None
        deck = self._deck(at.dealer)
        for side in filter(self.may_write, self.roster.sides(self.active())):
            self._fill(deck, side, [PLAIN_WILD] if self.options.wild else [])
        return SWAPPING if self.options.discard and not self.finalists else BUILDING

    def deal_in(self, player: str, at: Moment) -> None:
        side = self.roster.side_of(player)
        if side not in self.hands and self.may_write(side) and self.phase in (SWAPPING, BUILDING):
            self._fill(self._deck(at.dealer), side, [PLAIN_WILD] if self.options.wild else [])

    def withdraw(self, side: str) -> None:
        super().withdraw(side)
        self.locks = [other for other in self.locks if other != side]
        self.first_lock = None if self.first_lock == side else self.first_lock

    def swap(self, side: str, chosen: Collection[int], at: Moment) -> None:
        hand = self.hands[side]
        self.discards += [hand[index].key for index in sorted(chosen)]
        self._fill(self._deck(at.dealer), side, [c for i, c in enumerate(hand) if i not in chosen])

    def _fill(self, deck: Deck, side: str, kept: list[CourtCard]) -> None:
        out = {*self.discards, *(card.key for hand in self.hands.values() for card in hand)}
        self.hands[side] = deck.fill(kept, HAND_SIZE, self.dice.throw(), out)

    # Writing.

    def brief(self) -> Text:
        how = "Press Write to see your cards, and make one sensible sentence from them."
        if self.finalists:
            return paragraphs((self.names(self.finalists), " are tied. The rest will vote."), how)
        return lines(how, _CLOCKS[self.options.clock] if self.live else "")

    def hand(self, side: str) -> Text:
        return show_hand(self.hands[side]) if side in self.hands else ""

    def reading(self, side: str, text: str) -> Reading:
        return read_sentence(self.hands[side], text)

    def read_entry(self, player: str, text: str) -> tuple[Entry, Text]:
        side = self.roster.side_of(player)
        reading = self.reading(side, text)
        entry = Entry(side=side, author=player, text=text, points=reading.points)
        next_step = "It counts as it is. You can change it until you lock it or time is up."
        return entry, paragraphs(show_reading(self.hands[side], reading), next_step)

    # Review.

    def running_order(self) -> list[Entry]:
        if self.options.authors == "hidden":
            return super().running_order()
        return [self.entries[side] for side in dict.fromkeys([*self.locks, *self.entries])]

    def exhibit(self, entry: Entry) -> Text:
        public = self.scored or self.options.authors == "named"
        first = public and entry.side == self.first_lock and not entry.rejected
        return paragraphs(entry.shown(), f"🔒 First to lock, +{LOCK_BONUS}" if first else "")

    def charge(self, trial: Trial) -> Text:
        return (self.roster.shown(trial.objector), " objects: ", quoted(trial.reason))

    def rule_on(self, trial: Trial) -> str:
        if trial.sustained:
            self.numbered(trial.entry).rejected = True
            return (
                f"{'Conceded' if trial.plea == 'concede' else 'Sustained'}. The sentence scores 0."
            )
        if not self.options.penalty:
            return "Overruled. The sentence stands."
        self.award(self.roster.side_of(trial.objector), -FAILED_OBJECTION)
        return f"Overruled. The sentence stands, and the objector loses {FAILED_OBJECTION}."

    def final_points(self, entry: Entry) -> int:
        return entry.points + LOCK_BONUS * (entry.side == self.first_lock)

    def recap(self) -> Text:
        if not self.finalists:
            return super().recap()
        if self.scored:
            return paragraphs(
                super().recap(), (Bold("Hung jury! "), self.names(self.finalists), " are tied.")
            )
        votes = self.ballot.tally([entry.number for entry in self.entries.values()])
        rows: list[Text] = []
        for entry in self.in_order()[:6]:
            count = counted(votes[entry.number], "vote")
            rows.append((self.roster.shown(entry.side), f", {count}: ", quoted(entry.text, 150)))
        return lines(*rows)

    # Computer players.

    def computer_entry(self, side: str, rng: Random) -> str:
        return build_sentence(self.hands[side], rng, simple=rng.random() < 0.3)

    def _has_a_verb(self, entry: Entry) -> bool:
        return has_a_verb(self.hands[entry.side], entry.text)

    def computer_vote(self, entry: Entry, trial: Trial | None, rng: Random) -> Vote:
        return (
            "up" if self._has_a_verb(entry) and rng.random() < (0.65 if trial else 0.9) else "down"
        )

    def computer_objection(self, entry: Entry, rng: Random) -> tuple[str, str] | None:
        if self.trials_of(entry):
            return None
        if not self._has_a_verb(entry):
            return "", "Where is the verb?"
        return (
            ("", rng.choice(_COMPUTER_REASONS)) if rng.random() < 0.7 / len(self.entries) else None
        )
