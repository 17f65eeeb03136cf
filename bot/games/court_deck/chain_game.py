"""The base of Spokes and Relay, in which players take turns to add a card to a sentence."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any

from bot.engine.jury import Vote
from bot.engine.phase import Moment, Move, Phase
from bot.engine.transcript import GONE, PlayerText
from bot.games.court_deck.card_game import CardComputer, CardGame
from bot.games.court_deck.reader import Play, read_one_card
from bot.games.court_deck.taps import WORD_LIMIT
from bot.games.entries.entry import Entry, Trial
from bot.games.phases.review import REASON_LIMIT
from bot.games.phases.trial import DELIBERATION, next_trial_phase, trial_panels
from bot.games.phases.writing import require_text
from bot.messages.panels import Button, Choice, Form, Panel, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, lines
from bot.packs.court_card import CourtCard
from bot.ports.events import Person

_USUAL_TURN = 15


@dataclass(slots=True, kw_only=True)
class LaidCard:
    text: str
    points: int
    player: str
    card: CourtCard
    step: int = 0
    """The turn on which the card was laid."""


@dataclass(slots=True, kw_only=True)
class Chain:
    words: list[LaidCard] = field(default_factory=list)
    start: str = ""
    """The name from the middle card with which the sentence starts, if there is one."""

    @property
    def text(self) -> str:
        return (
            " ".join([self.start, *(word.text for word in self.words)]).strip().replace(" 's", "'s")
        )


def _without(word: str, sentence: str) -> str:
    start = r"(?<!\w)" if word[:1].isalnum() else ""  # A possessive has no space before it.
    return re.sub(rf"{start}{re.escape(word)}(?!\w)", GONE, sentence)


class ChainComputer(CardComputer):
    def vote(self, game: CardGame, entry: Entry, trial: Trial | None, rng: Random) -> Vote:
        return "up" if rng.random() < 0.5 else "down"


class ChainGame(CardGame):
    round_name = "Lap"
    wording = replace(CardGame.wording, trial_question="Should it stand? 👍 yes, 👎 no.")
    computer = ChainComputer()

    queue: list[str] = []
    """The players who have yet to play in this lap. The first is playing now."""
    first_seat: int = 0
    """The seat that moves first in each lap.

    It is drawn by lot, as moving first is an advantage.
    """
    discarded: int = 0
    """How many cards have been discarded or taken back in this game."""
    called: bool = False
    """True once the last call for objections has been made."""
    words_on_trial: list[LaidCard] = []
    """The cards of this lap's tried sentences. A trial shows them even once they are taken back."""

    @abstractmethod
    def table(self) -> Text:
        """Show every sentence as it stands."""

    @abstractmethod
    def words_laid(self) -> list[LaidCard]: ...

    def objectable(self, player: str) -> list[Button]:
        """Return a button for each thing that this player could object to."""
        return []

    def enter_score(self, side: str) -> None:
        """Do nothing, because a latecomer has no score until they are dealt in."""

    def next_mover(self, at: Moment) -> bool:
        """Pass the turn to the next player, and start a new lap if this one is over.

        Return False if the last lap is over, which ends the game.
        """
        self.queue = self.queue[1:]
        if self.queue:
            return True
        if self.started:
            self.note_who_acted(list(self.hands))
            if self.end_if_due():
                return False
        self.words_on_trial = []
        self.begin_round()
        for player in self.roster.present():
            if player not in self.hands:
                self.deal_to(player, at)
        dealt_in = [player for player in self.roster.present() if player in self.hands]
        order = dealt_in or list(self.hands)
        if self.round == 1 and not self.solo:
            self.first_seat = self.dice.throw().randrange(len(order))
        self.queue = order[self.first_seat % len(order) :] + order[: self.first_seat % len(order)]
        return True

    def next_in_court(self, finished: Phase) -> Phase | None:
        """Return the next phase of the trials, or None if play can go on.

        A pause follows the last ruling so that it can be read, since a new lap clears the trials.
        """
        return next_trial_phase(self, finished) or (RULING if finished is DELIBERATION else None)

    def awaits_trial(self, chain: Chain) -> bool:
        return any(
            self.numbered(t.entry).text == chain.text for t in self.trials if t.stage == "waiting"
        )

    def is_objected_to(self, chain: Chain) -> bool:
        """Return True if the sentence, as it reads now, has been objected to in this lap."""
        return any(self.numbered(trial.entry).text == chain.text for trial in self.trials)

    def deal_to(self, player: str, at: Moment) -> None:
        self.scores[player] = 0
        self.fill(player, [], self.piles(at))

    def cards_out(self) -> set[str]:
        return super().cards_out() | {word.card.key for word in self.words_laid()}

    def round_seconds(self, players: int) -> float:
        return players * _USUAL_TURN

    def take_card(self, move: Move, at: Moment) -> LaidCard:
        """Take the card with the typed word from the player's hand, and refill the hand."""
        play = read_one_card(self.hands[move.player], require_text(move, "word", WORD_LIMIT))
        return self.take(move.player, play, at)

    def take(self, player: str, play: Play, at: Moment) -> LaidCard:
        card = self.hands[player][play.card]
        self._replace_card(player, play.card, at)
        return LaidCard(
            text=play.words, points=play.points, player=player, card=card, step=self.step
        )

    def _replace_card(self, player: str, index: int, at: Moment) -> None:
        self.swap(player, [index], at)
        self.discards = []

    def discard(self, player: str, index: int, at: Moment) -> None:
        self._replace_card(player, index, at)
        self.discarded += 1

    def disputed(self, move: Move) -> int:
        """Return the index of the sentence that an objection names, or refuse if it is stale."""
        offered = (button.action for button in self.objectable(move.player))
        if not self.holds_trials or self.action("object", move.arg) not in offered:
            raise Refusal("stale", "That sentence cannot be objected to now. Press Object again.")
        return int(move.arg)

    def on_objections(self, move: Move, at: Moment) -> Reply:
        self.require_seat(move.person)
        if not (self.holds_trials and (buttons := self.objectable(move.player))):
            raise Refusal(
                "nothing_to_object_to", "There is nothing that you can object to just now."
            )
        return Panel(text="Object to which?", buttons=tuple(buttons))

    def objection_form(self, number: int, chain: Chain, choice: Choice | None = None) -> Form:
        action, text = self.action("objection", number), Typed(self.without_held(chain.text))
        return Form(
            "Your objection",
            action,
            self.wording.objection_label,
            REASON_LIMIT,
            text,
            choice=choice,
        )

    def accuse(self, move: Move, chain: Chain, author: str, word: str) -> Reply:
        """Put a sentence on trial as it reads now.

        The trial is held once the turn in progress is over.
        """
        self.require_objection_left(move.player)
        reason, number = require_text(move, "reason", REASON_LIMIT), len(self.entries) + 1
        entry = Entry(side=author, author=author, text=chain.text, points=0, number=number)
        self.entries[str(number)] = entry
        self.words_on_trial += map(replace, chain.words)
        self.trials.append(self.new_trial(entry, move.player, reason, word))
        return note("It goes on trial before the next turn.")

    def label(self, entry: Entry) -> str:
        return "A sentence"

    def backdrop(self) -> list[Panel]:
        wilds = self.wilds()
        return [panel.changed(shows=(*panel.shows, *wilds)) for panel in trial_panels(self)]

    def recap(self) -> Text:
        return self.table()

    # Wilds are the only words on the table that players make up.

    def _wilds(self) -> Iterator[tuple[str, LaidCard]]:
        """Yield each wild with its reference. One that is both laid and on trial comes twice."""
        for word in (*self.words_laid(), *self.words_on_trial):
            if word.card.wild is not None:
                yield f"{self.id}.wild.{word.step}", word

    def wilds(self) -> tuple[str, ...]:
        """Return the references of the wilds that are on show."""
        return tuple(dict.fromkeys(ref for ref, word in self._wilds() if word.text != GONE))

    def entry_texts(self) -> Iterator[PlayerText]:
        for reference, word in self._wilds():
            remove = partial(self._remove_wild, word)
            yield PlayerText(reference, word.player, word, "text", remove, on_the_table=True)
        # A word that was printed on a card is nobody's own, so it can only be masked.
        for word in self.words_laid():
            if word.card.wild is None:
                yield PlayerText("", "", word, "text", lambda: None, shown=False)
        # A trial holds copies of the sentence and of the word in question.
        for trial in self.trials:
            entry = self.numbered(trial.entry)
            remove = partial(self.take_down, entry)
            yield PlayerText("", entry.author, entry, "text", remove, shown=False)
            yield PlayerText("", entry.author, trial, "word", remove, shown=False)

    def take_down(self, entry: Entry) -> None:
        super().take_down(entry)
        for trial in self.trials_of(entry):
            trial.word = ""

    def without_held(self, text: str) -> str:
        """Leave out of a sentence any wild that has been reported and is held back."""
        for reference, word in self._wilds():
            if self.is_held(reference):
                text = _without(word.text, text)
        return text

    def as_tried(self, entry: Entry) -> Text:
        return Typed(self.without_held(entry.text))

    def in_public(self, trial: Trial) -> Trial:
        return replace(super().in_public(trial), word=self.without_held(trial.word))

    def _remove_wild(self, word: LaidCard) -> None:
        for entry in self.entries.values():
            entry.text = _without(word.text, entry.text)
        for trial in self.trials:
            trial.word = _without(word.text, trial.word)
        word.text = GONE


class LastCall(Phase[ChainGame]):
    """The phase that gives players a last chance to object before the game is decided."""

    name = "last_call"
    seconds = 25

    def awaited(self, game: ChainGame) -> list[str]:
        undecided = (p for p in game.active() if p not in game.done and p != game.queue[0])
        return [player for player in undecided if game.holds_trials and game.objectable(player)]

    def prompt(self, game: ChainGame) -> Panel:
        buttons = (
            game.button("Let it stand", "done", primary=True),
            game.button("Object", "objections"),
        )
        text = lines(game.table(), "\nThis decides the game, unless someone objects.")
        return Panel(
            "🔔 Any objections?", text, buttons=buttons, tone=Tone.VOTE, shows=game.wilds()
        )

    def on_done(self, game: ChainGame, move: Move, at: Moment) -> Reply:
        game.mark_done(game.require_seat(move.person))
        return None

    def computer(self, game: Any, me: Person, rng: Random) -> Iterator[Move]:
        yield Move(me, "done")


class AfterRuling(Phase[ChainGame]):
    name = "ruling"
    seconds = 6
    runs_its_length = True
    ends = "Play goes on"

    def in_view(self, game: ChainGame) -> list[Panel]:
        return trial_panels(game)[-1:]

    def prompt(self, game: ChainGame) -> Panel:
        return Panel("⚖️ After the ruling", game.table(), shows=game.wilds())


LAST_CALL = LastCall()
RULING = AfterRuling()
