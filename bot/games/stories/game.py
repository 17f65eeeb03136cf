"""The rules of Stories."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, floor
from random import Random
from typing import Literal, cast

from pydantic import Field

from bot.engine.dealing import draw_own_card
from bot.engine.jury import Vote
from bot.engine.options import AT_A_TABLE, BY_THE_DAY, EVERY_GAME, LENGTHS, Options, presets_with
from bot.engine.phase import Moment, Move, Phase, Sieve
from bot.games.entries.computer import ComputerPlayer
from bot.games.entries.entry import Entry, Trial
from bot.games.entries.options import JUDGING, TRIALS, JudgedOptions
from bot.games.entries.sums import THE_RULE, WORD_POINTS
from bot.games.entries.wording import Wording
from bot.games.judged import JUDGED_PHASES, JudgedGame
from bot.games.phases.writing import Writing
from bot.games.stories import manual
from bot.games.stories.computer import ENDINGS, REASONS, is_salad, write_story
from bot.games.stories.deck import STORY_LIMIT, WORDS, is_common
from bot.games.stories.receipt import receipt, receipt_by_votes
from bot.games.stories.scoring import Score, count_words, score_story
from bot.language.blocked import BlockedWords
from bot.language.words import find_words
from bot.messages.panels import Button, Choice, Reply, note
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import (
    OR_BY_DM,
    Bold,
    Text,
    counted,
    lines,
    listed,
    paragraphs,
    printed,
    quoted,
)
from bot.packs.dealer import Dealer, Pile
from bot.packs.word_card import WordCard
from bot.ports.events import Person
from bot.ports.history import Record


class StoriesOptions(JudgedOptions):
    offers = (
        *EVERY_GAME, *LENGTHS, *AT_A_TABLE, *BY_THE_DAY, *TRIALS, *JUDGING,
        "teams", "timer", "words", "vocabulary", "deal", "meanings", "test_challenger",
    )  # fmt: skip
    presets = presets_with(
        JudgedOptions, classic={"timer": 60, "meanings": False, "test_challenger": True}
    )

    words: int = Field(5, ge=3, le=7, description="Words in a round")
    deal: Literal["shared", "own"] = Field(
        "shared", description="The same words for all, or each side's own with the same values"
    )
    vocabulary: Literal["all", "common"] = Field(
        "all", description="The whole deck, or only its common words and at most one of your own"
    )
    meanings: bool = Field(True, description="Show each word's meaning, not only in a challenge")
    test_challenger: bool = Field(
        False, description="The jury also says whether a challenger got the word right"
    )


class StoryWriting(Writing["Stories"]):
    open_to_onlookers = True

    def buttons(self, game: "Stories") -> tuple[Button, ...]:
        write, done = super().buttons(game)
        own = game.options.deal == "own"
        return (write, game.button("My words", "hand"), done) if own else (write, done)

    def sieve(self, game: "Stories") -> Sieve:
        return Sieve(game.roster.present())

    def on_chat(self, game: "Stories", move: Move, at: Moment) -> Reply:
        """Ignore channel chat, but warn a player who has plainly posted a story there."""
        score = game.score(game.roster.side_of(move.player), move.text[: game.entry_limit])
        if len(score.scoring()) < 3:
            raise Silence
        text = "A story in the channel does not count. Press Write, or send it to me by DM."
        raise Refusal("wrong_place", text, game.button("Write", "write", primary=True))


WRITING = StoryWriting()


@lru_cache(maxsize=1024)  # The words are drawn again at every move.
def _row(word: str, points: int | None, meaning: str) -> Text:
    value = f" ({counted(points, 'point')})" if points else ""
    return (Bold(printed(word)), value, (": ", printed(meaning)) if meaning else "")


def _by_value(deck: list[WordCard], dealer: Dealer) -> list[Pile[WordCard]]:
    return [Pile(dealer, [card for card in deck if card.points == value]) for value in (1, 2)]


def _hard_words(count: int, easy: Pile[WordCard], hard: Pile[WordCard]) -> int:
    """Return how many of `count` dealt words should be two-point words.

    This is the deck's share of them, rounded so that both values run out together.
    """
    usual = count * len(hard.cards) / (len(easy.cards) + len(hard.cards))
    unseen = len(easy.unseen) + len(hard.unseen)
    due = count * len(hard.unseen) / unseen if unseen else usual
    return min(max(round(due), floor(usual)), ceil(usual))


class StoryComputer(ComputerPlayer["Stories"]):
    def write(self, game: "Stories", side: str, rng: Random) -> str:
        told = " ".join(entry.text for entry in game.entries.values())
        left = [number for number in range(len(ENDINGS)) if number not in game.endings_told]
        game.endings_told += (drawn := rng.sample(left, min(1, len(left))))
        story = [write_story(game.cards(side), rng, told), *(ENDINGS[number] for number in drawn)]
        text = " ".join(story)[: game.entry_limit]
        is_salad(text, tuple(game.cards(side)))  # Or the first reader would judge all at once.
        return text

    def is_salad(self, game: "Stories", entry: Entry) -> bool:
        return is_salad(entry.text, tuple(game.cards(entry.side)))

    def vote(self, game: "Stories", entry: Entry, trial: Trial | None, rng: Random) -> Vote:
        if trial:
            return "down" if rng.random() < 0.4 else "up"
        return "down" if self.is_salad(game, entry) else "up"

    def objection(self, game: "Stories", entry: Entry, rng: Random) -> tuple[str, str] | None:
        cards = game.unchallenged(entry)
        if not cards or rng.random() > 0.5 / len(game.entries):
            return None
        card = rng.choice(cards)
        return card.word, rng.choice(REASONS).format(meaning=card.meaning or "something else")


class Stories(JudgedGame):
    name = "stories"
    deck = WORDS
    title = "Stories"
    featured = True
    aliases = ("story", "baffle gab")
    pitch = "Write a tiny story from five words. The table picks its favourite."
    in_brief = manual.IN_BRIEF
    rules = manual.RULES
    phases = (*JUDGED_PHASES, WRITING)

    wording = Wording(
        "story",
        "stories",
        objection="Challenge",
        objection_label="Its meaning, or an example",
        question="does it make sense as a story?",
        trial_question="Did the author use the word rightly? 👍 yes, 👎 no.",
    )
    computer = StoryComputer()
    entry_limit = STORY_LIMIT
    every_entry_has_a_jury = True
    scoring_unit = "word"
    points_a_round = 16

    options: StoriesOptions
    words: list[WordCard] = []
    """The words for everyone. With deal=own, the first side's, whose values the others match."""
    own_words: dict[str, list[WordCard]] = {}
    blocked_words: list[str] = []
    """The dealt words that have been blocked since, and so are out of this round."""
    handicapped: list[str] = []
    endings_told: list[int] = []
    """The indexes in `ENDINGS` of the endings that computer players have used."""

    @property
    def usual_target(self) -> int:
        return 200 if self.options.teams else 100

    # Dealing.

    @property
    def deal_size(self) -> int:
        return self.options.words

    def _deck(self, dealer: Dealer) -> list[WordCard]:
        return self.cards_in_play(dealer, WordCard)

    def deal(self, at: Moment) -> Phase:
        self.blocked_words = []
        deck, count, self.own_words = self._deck(at.dealer), self.options.words, {}
        ours = draw_own_card(self, deck, at.dealer)
        if self.options.vocabulary == "common":
            common = [card for card in deck if not at.dealer.is_own(card) and is_common(card)]
            deck = common if len(common) >= count else deck
        deck = [card for card in deck if card is not ours[0]] if ours else deck
        if self.options.deal == "shared":
            self.words = ours + at.dealer.draw(deck, count - len(ours), self.dice.throw())
            return WRITING
        piles = _by_value(deck, at.dealer)
        hard = _hard_words(count - len(ours), *piles)
        self.words = ours + self._own_hand(count - len(ours), hard, piles)
        if ours and len(deck) < count * len(self.active()):  # Hands will have to share cards.
            piles = _by_value([*deck, *ours], at.dealer)
        for side in self.roster.sides(self.active()):
            self._deal_to(side, piles)
        return WRITING

    def deal_in(self, player: str, at: Moment) -> None:
        side = self.roster.side_of(player)
        if self.options.deal == "own" and side not in self.own_words:
            self._deal_to(side, _by_value(self._deck(at.dealer), at.dealer))

    def _deal_to(self, side: str, piles: list[Pile[WordCard]]) -> None:
        hard = sum(card.points == 2 for card in self.words)
        self.own_words[side] = (
            self._own_hand(len(self.words), hard, piles) if self.own_words else self.words
        )

    def _own_hand(self, size: int, hard: int, piles: list[Pile[WordCard]]) -> list[WordCard]:
        """Draw a hand of words that no other side has, unless the deck is too small for that."""
        out = {card.key for cards in self.own_words.values() for card in cards}
        rng, hand = self.dice.throw(), []
        for pile, count in zip(piles, (size - hard, hard), strict=True):
            hand += pile.draw(count, rng, out if pile.has(count, besides=out) else ())
        return hand

    def _dealt(self, side: str) -> list[WordCard]:
        return self.own_words.get(side, self.words)

    def cards(self, side: str) -> list[WordCard]:
        dealt, out = self._dealt(side), self.blocked_words
        return [card for card in dealt if card.word not in out] if out else dealt

    def mask(self, blocked: BlockedWords) -> None:
        """Also take any dealt word that is now blocked out of the round, for everyone alike."""
        super().mask(blocked)
        dealt = {card.word for cards in (self.words, *self.own_words.values()) for card in cards}
        if newly := sorted(filter(blocked.found_in, dealt - set(self.blocked_words))):
            self.blocked_words += newly
            for trial in self.trials:
                if trial.word in newly:
                    trial.stage = "dropped"
            if not self.scored:
                self.read_entries_again()

    @classmethod
    def rules_in_brief(cls, options: Options) -> tuple[str, ...]:
        return manual.in_brief(cast("JudgedOptions", options))

    # Writing.

    def lead(self) -> Text:
        return printed(self.hint("")) if self.options.deal == "shared" else ""

    def hint(self, side: str) -> str:
        return " · ".join(card.word for card in sorted(self.cards(side), key=lambda c: c.points))

    def brief(self) -> Text:
        rule = THE_RULE.format(unit="word")
        rule = rule if self.votes_decide else "All the words in one sentence score double."
        how = ("Press Write", OR_BY_DM, f". {rule}")
        if self.options.deal == "own":
            return paragraphs("Everyone has their own words this round.", how)
        return lines(self._listing(self.cards("")), how)

    def hand(self, side: str) -> Text:
        return self._listing(self.cards(side))

    def _listing(self, cards: list[WordCard]) -> Text:
        meanings, in_order = self.options.meanings, sorted(cards, key=lambda card: card.points)
        values = not self.votes_decide
        return lines(
            *(
                _row(c.word, c.points if values else None, c.meaning if meanings else "")
                for c in in_order
            )
        )

    def score(
        self, side: str, text: str, struck: tuple[str, ...] = (), *, doubles: bool = True
    ) -> Score:
        free, cards = side not in self.handicapped, self.cards(side)
        if self.votes_decide:
            return count_words(cards, text)
        return score_story(cards, text, struck=struck, doubles=doubles and free, second_uses=free)

    def read_entry(self, player: str, text: str) -> tuple[Entry, Text]:
        if not any(find_words(text)):
            raise Refusal("empty", "Your story has no words in it. Type some and send it again.")
        side = self.roster.side_of(player)
        score = self.score(side, text)
        marks = [(use.word.start, use.word.start + len(use.word.text)) for use in score.scoring()]
        entry = Entry(
            side=side, author=player, text=text, points=score.points, highlights=tuple(marks)
        )
        if not self.votes_decide:
            return entry, receipt(self.cards(side), score, handicapped=side in self.handicapped)
        if self.options.deal == "own":  # A blocked word must not leave one side a word short.
            entry.points += WORD_POINTS * (len(self._dealt(side)) - len(self.cards(side)))
        return entry, receipt_by_votes(self.cards(side), score)

    def menu_buttons(self, person: Person) -> list[Button]:
        if self.roster.side_of(person.id) in self.handicapped:
            button = self.button("Drop my handicap", "handicap", "off")
        else:
            button = self.button("Take a handicap", "handicap", "on")
        return [button] if self.roster.is_seated(person.id) and not self.votes_decide else []

    def on_handicap(self, move: Move, at: Moment) -> Reply:
        side = self.require_seat(move.person)
        if self.votes_decide:
            raise Refusal("no_handicap", "There is no handicap where votes decide.")
        if side in self.entries and not self.scored:
            raise Refusal("mid_round", "Your story is already in. Change this between rounds.")
        self.handicapped = [other for other in self.handicapped if other != side]
        if move.arg == "off":
            return note("Your handicap is off.")
        self.handicapped.append(side)
        return note("Your handicap is on: no doubling, and no second uses.")

    # Challenges.

    def record(self, entry: Entry, votes: int) -> Record:
        words = ", ".join(card.word for card in self.cards(entry.side))
        return replace(super().record(entry, votes), set_words=words)

    def exhibit(self, entry: Entry) -> Text:
        if self.options.deal == "shared":
            return entry.shown()
        words = listed([printed(card.word) for card in self.cards(entry.side)])
        return paragraphs(entry.shown(), ("Words: ", words))

    def unchallenged(self, entry: Entry) -> list[WordCard]:
        taken = {trial.word for trial in self.trials_of(entry)}
        scored = {use.card.word for use in self.score(entry.side, entry.text).scoring()}
        return [card for card in self.cards(entry.side) if card.word in scored - taken]

    def grounds(self, entry: Entry) -> Choice:
        if cards := self.unchallenged(entry):
            return Choice("Which word was misused?", tuple(card.word for card in cards))
        raise Refusal("on_trial", "That story has no scoring word left to challenge.")

    def _card(self, trial: Trial) -> WordCard:
        cards = self.cards(self.numbered(trial.entry).side)
        return next(card for card in cards if card.word == trial.word)

    def charge(self, trial: Trial) -> Text:
        card, challenger = self._card(trial), self.roster.shown(trial.objector)
        return lines(
            (challenger, " challenges ", Bold(printed(card.word)), ": ", quoted(trial.reason)),
            ("The card says: ", printed(card.meaning)) if card.meaning else "",
        )

    def new_trial(self, entry: Entry, objector: str, reason: str, word: str) -> Trial:
        trial = super().new_trial(entry, objector, reason, word)
        trial.cross = self.new_jury(*trial.jury.barred) if self.options.test_challenger else None
        return trial

    @staticmethod
    def _challenger_wrong(trial: Trial) -> bool:
        return bool(trial.cross and trial.cross.verdict and trial.cross.verdict.rejected)

    def rule_on(self, trial: Trial) -> str:
        entry, card = self.numbered(trial.entry), self._card(trial)
        challenger = self.roster.side_of(trial.objector)
        if trial.jury.verdict and trial.jury.verdict.silent:
            return "Nobody voted, so the challenge lapses and the story stands."
        if trial.sustained and not self._challenger_wrong(trial):
            prize = sum(use.points for use in self.score(entry.side, entry.text).scoring(card.word))
            self.award(challenger, prize)
            gain = counted(prize, "point")
            how = "Conceded" if trial.plea == "concede" else "Misused"
            return f"{how}. The story loses that word, and the challenger gains {gain}."
        fine = ""
        if self.options.penalty:
            self.award(challenger, -card.points)
            fine = f" The challenger loses {counted(card.points, 'point')}."
        if trial.sustained:
            return f"Both were wrong. The story keeps the word, but is not doubled.{fine}"
        return f"The word stands.{fine}"

    def final_points(self, entry: Entry) -> int:
        lost = [trial for trial in self.trials_of(entry) if trial.sustained and trial.word]
        struck = tuple(trial.word for trial in lost if not self._challenger_wrong(trial))
        # Reading a hundred stories again would hold up every other game.
        if self.votes_decide or not lost:
            return entry.points
        return self.score(entry.side, entry.text, struck, doubles=False).points
