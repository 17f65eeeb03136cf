"""Relay: everyone builds the same sentences, and scores for the cards they put in."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from bot.engine.options import AT_A_TABLE, EVERY_GAME
from bot.engine.phase import Moment, Move, Phase
from bot.games.court_deck.chain_game import LAST_CALL, RULING, Chain, ChainGame, LaidCard
from bot.games.court_deck.grammar import next_word
from bot.games.court_deck.laying import Laying
from bot.games.court_deck.options import PLAIN, PlainOptions
from bot.games.entries.entry import Trial
from bot.games.entries.options import TRIALS, lasting
from bot.games.phases.trial import DEFENCE, DELIBERATION
from bot.messages.panels import Button, Choice, Reply, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, joined, lines
from bot.ports.events import Person

START_BONUS, FINISH_BONUS = 10, 20
SHORTEST = 4
"""The fewest cards in a finished sentence."""
_IDLE_LAPS_TO_END = 2
_LABELS = {"add": "Add to {}", "finish": "Finish {}", "start": "Start a new sentence"}


@dataclass(slots=True, kw_only=True)
class Shared(Chain):
    finisher: str = ""
    owed_by: str = ""
    """The player who must extend the sentence on their next turn. Until then nobody else may."""
    answering: Literal["", "word", "finish"] = ""
    """The kind of objection that the last word answered, or that the next word must answer."""
    first_finisher: str = ""
    """The player whose finish was disputed, if any. A finish can be disputed only once."""
    settled: bool = False
    """True if a jury has ruled on the sentence since a word was last added."""


class Relaying(Laying["Relay"]):
    def _open_sentences(self, game: "Relay") -> list[int]:
        """Return the numbers of the sentences that the current player may extend."""
        return [
            number
            for number, chain in enumerate(game.chains, 1)
            if chain.owed_by == self.mover(game) or not (chain.owed_by or chain.finisher)
            if not game.awaits_trial(chain)
        ]

    def places(self, game: "Relay") -> list[str]:
        going = []
        for number in self._open_sentences(game):
            long_enough = len(game.chains[number - 1].words) + 1 >= SHORTEST
            going.append(f"add.{number}")
            if long_enough:
                going.append(f"finish.{number}")
        return [*going, "start."] if len(game.chains) < len(game.hands) else going

    def choice(self, game: "Relay") -> Choice:
        asked = super().choice(game)
        places = (place.split(".") for place in asked.options)
        labels = tuple(_LABELS[way].format(number) for way, number in places)
        return Choice(asked.label, labels, asked.options)

    def _chain(self, game: "Relay", place: str) -> Shared | None:
        number = place.partition(".")[2]
        return game.chains[int(number) - 1] if number else None

    def lay(self, game: "Relay", place: str, word: LaidCard) -> str:
        chain, finishes = self._chain(game, place), place.startswith("finish")
        if chain is None:
            game.chains.append(chain := Shared())
            word.points += START_BONUS
        if not chain.owed_by:
            chain.answering = ""
        game.set_finisher(chain, word.player if finishes else "")
        chain.owed_by, chain.settled = "", False
        chain.words.append(word)
        game.award(word.player, word.points)
        game.played_in = game.round
        return f"{'finished' if finishes else 'played on'} sentence {game.chains.index(chain) + 1}."

    def close(self, game: "Relay", at: Moment) -> None:
        super().close(game, at)
        for chain in list(game.chains):
            if chain.owed_by == self.mover(game):
                game.go_unanswered(chain)

    def computer(self, game: "Relay", me: Person, rng: Random) -> Iterator[Move]:
        chains = {p: self._chain(game, p) for p in self.places(game) if not p.startswith("finish")}
        places = list(chains)
        rng.shuffle(places)
        for place in sorted(places, key=lambda p: not ((chain := chains[p]) and chain.owed_by)):
            so_far = [word.card for word in chain.words] if (chain := chains[place]) else []
            if found := next_word(so_far, game.hands[me.id], rng):
                finish = found.can_end and len(so_far) + 1 >= SHORTEST and rng.random() < 0.6
                choice = place.replace("add", "finish") if finish else place
                yield Move(me, "say", text=found.text, choice=choice)
                return
        yield Move(me, "discard", "0")


RELAYING = Relaying()


class RelayOptions(PlainOptions):
    offers = (*EVERY_GAME, *AT_A_TABLE, *TRIALS, "rounds", "minutes")
    presets = lasting(12, at_work=6)
    fixed = {**PLAIN, "timer": 45}


class Relay(ChainGame):
    name = "relay"
    title = "Relay"
    pitch = "Everyone builds the same sentences, a card each. Start one, add to one, or finish it."
    in_brief = (
        "Start a sentence (+10), add to one, or finish one from its 4th card (+20). Words score.",
        "If someone objects to your word, carry that sentence on next turn or take it back.",
        "Dispute a finish by extending it on your next turn, and the 20 is taken back.",
    )
    phases = (RELAYING, LAST_CALL, DEFENCE, DELIBERATION, RULING)
    fewest_players, most_players = 2, 10

    options: RelayOptions
    chains: list[Shared] = []
    played_in: int = 0
    """The last lap in which a card was played."""

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if trial := self.next_in_court(phase):
            return trial
        for chain in list(self.chains):
            if chain.owed_by and not self.roster.is_seated(chain.owed_by):
                self.go_unanswered(chain)
        if self._all_finished() and self.called:
            self.note_who_acted(list(self.hands))
            self.end_if_due()
            return None
        self.called = self._all_finished()
        return LAST_CALL if self.called else RELAYING if self.next_mover(at) else None

    def _all_finished(self) -> bool:
        finished = sum(bool(chain.finisher) and not chain.owed_by for chain in self.chains)
        return self.started and finished >= len(self.hands)

    def reached_goal(self) -> bool:
        return (
            super().reached_goal()
            or self._all_finished()
            or self.round - self.played_in >= _IDLE_LAPS_TO_END
        )

    def set_finisher(self, chain: Shared, player: str) -> None:
        if chain.finisher:
            self.award(chain.finisher, -FINISH_BONUS)
        if player:
            self.award(player, FINISH_BONUS)
        chain.finisher = player

    def go_unanswered(self, chain: Shared) -> None:
        """Settle an objection whose sentence was not carried on in time."""
        if chain.answering == "word":
            self.take_back(chain)
        self.note_move(
            chain.owed_by,
            "took back a word." if chain.answering == "word" else "let a finish stand.",
        )
        chain.owed_by, chain.answering = "", ""

    def take_back(self, chain: Shared) -> None:
        word = chain.words.pop()
        self.award(word.player, -word.points)
        if not chain.words:
            self.chains = [other for other in self.chains if other is not chain]

    def words_laid(self) -> list[LaidCard]:
        return [word for chain in self.chains for word in chain.words]

    def table(self) -> Text:
        def row(number: int, chain: Shared) -> Text:
            owed = (
                (" (", self.roster.shown(chain.owed_by), " must carry it on)")
                if chain.owed_by
                else ""
            )
            return (
                f"({number}) ",
                Typed(self.without_held(chain.text)),
                ". Finished." if chain.finisher else " …",
                owed,
            )

        totals = ((self.roster.shown(p), f" {score}") for p, score in self.scores.items())
        rows = [row(number, chain) for number, chain in enumerate(self.chains, 1)]
        return lines(
            *rows or ["No sentence has been started."],
            "" if self.ending else ("\n", joined(", ", totals)),
        )

    # Objections. A first one sets a task; only a doubt about how that was done goes to a jury.

    def objectable(self, player: str) -> list[Button]:
        return [
            self.button(f"Sentence {number + 1}", "object", number)
            for number, chain in enumerate(self.chains)
            if chain.words[-1].player != player and player in self.hands
            if not (chain.owed_by or chain.settled or self.is_objected_to(chain))
            if chain.answering or not (chain.finisher and chain.first_finisher)
        ]

    def _disputed(self, move: Move) -> Shared:
        self.require_seat(move.person)
        return self.chains[self.disputed(move)]

    def on_object(self, move: Move, at: Moment) -> Reply:
        chain = self._disputed(move)
        if chain.answering:
            return self.objection_form(int(move.arg), chain)
        if move.step not in (None, self.step):
            raise Refusal("stale", "The table has changed. Press Object again.")
        self.require_objection_left(move.player)
        self.objecting.append(move.player)
        if chain.finisher:
            chain.owed_by, chain.answering = move.player, "finish"
            chain.first_finisher = chain.finisher
            now = self.phase is RELAYING and move.player == self.queue[0]
            when = "now, on this turn" if now else "on your next turn"
            return note(f"Extend that sentence {when}, and the finish is undone.")
        chain.owed_by, chain.answering = chain.words[-1].player, "word"
        return note("They must carry that sentence on when they next play, or take the word back.")

    def require_objection_left(self, player: str) -> None:
        if self.options.objections == "one" and player in self.objecting:
            raise Refusal("one_objection", "You can object only once a lap, and you have.")
        super().require_objection_left(player)

    def on_objection(self, move: Move, at: Moment) -> Reply:
        chain = self._disputed(move)
        if not chain.answering:
            raise Refusal("stale", "That sentence has moved on. Press Object again.")
        return self.accuse(move, chain, chain.words[-1].player, chain.words[-1].text)

    def rule_on(self, trial: Trial) -> str:
        text = self.numbered(trial.entry).text
        answered = (chain for chain in self.chains if chain.answering and not chain.owed_by)
        chain = next((chain for chain in answered if chain.text == text), None)
        if chain is None:
            return "The sentence has moved on, so the objection lapses."
        answering, chain.answering, chain.settled = chain.answering, "", True
        if not trial.sustained:
            return "Overruled. The sentence stands."
        self.set_finisher(chain, chain.first_finisher if answering == "finish" else "")
        for _ in range(1 if answering == "finish" else 2):
            self.take_back(chain)
        return (
            "Sustained. The finish stands after all."
            if answering == "finish"
            else "Sustained. Both words go."
        )
