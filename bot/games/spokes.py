"""Spokes: players race to grow a ten-card sentence, each from a name on the middle card.

In Spokes solo, one player grows all five sentences.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from bot.engine.lobby import LOBBY
from bot.engine.options import AT_A_TABLE, EVERY_GAME
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Move, Phase
from bot.games.court_deck.chain_game import LAST_CALL, RULING, Chain, ChainGame, LaidCard
from bot.games.court_deck.grammar import next_word
from bot.games.court_deck.laying import Laying
from bot.games.court_deck.options import ONE_DEAL, PLAIN, PlainOptions
from bot.games.entries.entry import Trial
from bot.games.entries.options import NO_TRIALS, TRIALS, lasting
from bot.games.phases.trial import DEFENCE, DELIBERATION
from bot.messages.panels import Button, Choice, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, Typed, lines
from bot.packs.court_card import CourtCard
from bot.ports.events import Person

WHOLE = 10
MOST_DISCARDS = 25


@dataclass(slots=True, kw_only=True)
class Spoke(Chain):
    player: str = ""

    def cards(self) -> tuple[str, ...]:
        return tuple(f"{number}. {word.text}" for number, word in enumerate(self.words, 1))


class Spinning(Laying["AnySpokes"]):
    def _open_spokes(self, game: "AnySpokes") -> dict[str, Spoke]:
        mine = (spoke for spoke in game.spokes if spoke.player == self.mover(game))
        return {spoke.start: spoke for spoke in mine if len(spoke.words) < WHOLE}

    def places(self, game: "AnySpokes") -> list[str]:
        return list(self._open_spokes(game))

    def heading(self, game: "AnySpokes") -> str:
        return f"🃏 {game.title}" if game.solo else super().heading(game)

    def buttons(self, game: "AnySpokes") -> tuple[Button, ...]:
        return (*super().buttons(game), game.button("Take back", "take_back"))

    def lay(self, game: "AnySpokes", place: str, word: LaidCard) -> str:
        self._open_spokes(game)[place].words.append(word)
        game.count_up()
        return "added a card."

    def _begun_spokes(self, game: "AnySpokes") -> list["Spoke"]:
        return [spoke for spoke in self._open_spokes(game).values() if spoke.words]

    def offers(self, game: "AnySpokes", player: str, verb: str) -> bool:
        if verb == "take_back" and not self._begun_spokes(game):
            return False
        return super().offers(game, player, verb)

    def on_take_back(self, game: "AnySpokes", move: Move, at: Moment) -> Reply:
        self.require_turn(game, move)
        begun = self._begun_spokes(game)
        chosen = [spoke for spoke in begun if str(game.spokes.index(spoke)) == move.arg] or begun
        if len(chosen) != 1:
            buttons = (game.button(s.start, "take_back", game.spokes.index(s)) for s in begun)
            raise Refusal(
                "which_place",
                "From which?" if begun else "You have no card to take back.",
                *buttons,
            )
        chosen[0].words.pop()
        game.discarded += 1
        game.count_up()
        return self.end_turn(game, "took back a card.")

    def computer(self, game: "AnySpokes", me: Person, rng: Random) -> Iterator[Move]:
        place, spoke = next(iter(self._open_spokes(game).items()))
        so_far = [word.card for word in spoke.words]
        found = next_word(so_far, game.hands[me.id], rng, named=True, last=len(so_far) == WHOLE - 1)
        if found and rng.random() < 0.8:
            yield Move(me, "say", text=found.text, choice=place)
        elif so_far and not found:
            yield Move(me, "take_back", str(game.spokes.index(spoke)))
        else:
            yield Move(me, "discard", "0")


SPINNING = Spinning()


def _names_in_the_middle(game: ChainGame, at: Moment) -> list[Spoke]:
    """Draw a card of five names for the middle, and return one empty spoke for each name.

    The built-in deck is the fallback, because a community's own deck may have no such card.
    """
    for deck in (game.cards_in_play(at.dealer, CourtCard), game.deck.cards):
        cards = (card for card in deck if isinstance(card, CourtCard))
        names = [card for card in cards if card.kind == "name" and len(set(card.edges)) == 5]
        for middle in at.dealer.draw(names, 1, game.dice.throw()):
            return [Spoke(start=edge.text) for edge in middle.faces]
    return []


class SpokesOptions(PlainOptions):
    offers = (*EVERY_GAME, *AT_A_TABLE, *TRIALS, "rounds", "minutes")
    presets = lasting(30)
    fixed = {**PLAIN, "timer": 45}


class Spokes(ChainGame):
    name = "spokes"
    title = "Spokes"
    pitch = "Grow a sentence a card at a time. First to ten cards wins."
    in_brief = (
        "Your sentence starts from a name. On your turn add a card, take one back, or discard.",
        "Anyone can object to a card. If the jury agrees, it goes, with all those after it.",
        "The first whole sentence of ten cards wins. After 30 laps, the longest does.",
    )
    phases = (SPINNING, LAST_CALL, DEFENCE, DELIBERATION, RULING)
    fewest_players, most_players = 2, 5
    unit = "card"

    options: SpokesOptions
    spokes: list[Spoke] = []

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is LOBBY:
            self.spokes = _names_in_the_middle(self, at)
        if trial := self.next_in_court(phase):
            return trial
        whole = [
            s.player for s in self.spokes if len(s.words) == WHOLE and s.player in self.contenders()
        ]
        if whole and self.called:
            self.note_who_acted(list(self.hands))
            self.end(Ending.FINISHED, whole)
            return None
        self.called = bool(whole)
        return LAST_CALL if whole else SPINNING if self.next_mover(at) else None

    def deal_to(self, player: str, at: Moment) -> None:
        if free := next((spoke for spoke in self.spokes if not spoke.player), None):
            free.player = player
            super().deal_to(player, at)

    def words_laid(self) -> list[LaidCard]:
        return [word for spoke in self.spokes for word in spoke.words]

    def count_up(self) -> None:
        """Set each player's score to the number of cards in their sentence."""
        self.scores |= {spoke.player: len(spoke.words) for spoke in self.spokes if spoke.player}

    def table(self) -> Text:
        taken = (spoke for spoke in self.spokes if spoke.player)
        return lines(
            *(
                (
                    Bold(self.roster.shown(s.player)),
                    f" ({len(s.words)}): ",
                    Typed(self.without_held(s.text)),
                )
                for s in taken
            )
        )

    def strike(self, player: str) -> None:
        """Remove the player's writing, and also their whole sentence unless the game has ended."""
        super().strike(player)
        if self.ending:
            return
        for spoke in self.spokes:
            spoke.words = [word for word in spoke.words if word.player != player]
        self.count_up()

    def objectable(self, player: str) -> list[Button]:
        others = (
            (number, spoke)
            for number, spoke in enumerate(self.spokes)
            if spoke.words and spoke.player != player and not self.is_objected_to(spoke)
        )
        return [
            self.button(self.roster.name(spoke.player), "object", number)
            for number, spoke in others
        ]

    def _disputed(self, move: Move) -> Spoke:
        self.require_seat(move.person)
        self.require_objection_left(move.player)
        return self.spokes[self.disputed(move)]

    def on_object(self, move: Move, at: Moment) -> Reply:
        spoke = self._disputed(move)
        return self.objection_form(
            int(move.arg), spoke, Choice("The first bad card", spoke.cards())
        )

    def on_objection(self, move: Move, at: Moment) -> Reply:
        spoke = self._disputed(move)
        if move.choice not in spoke.cards():
            raise Refusal("stale", "That card is no longer there. Press Object again.")
        return self.accuse(move, spoke, spoke.player, move.choice)

    def rule_on(self, trial: Trial) -> str:
        if not trial.sustained:
            return "Overruled. The sentence stands."
        for spoke in self.spokes:
            if spoke.player == self.numbered(trial.entry).side and trial.word in spoke.cards():
                del spoke.words[spoke.cards().index(trial.word) :]
        self.count_up()
        return "Sustained. That card goes, with those after it."


class SoloOptions(PlainOptions):
    offers = EVERY_GAME
    presets = SpokesOptions.presets
    fixed = {**SpokesOptions.fixed, **ONE_DEAL, **NO_TRIALS, "rounds": None}


class SpokesSolo(ChainGame):
    name = "spokes-solo"
    title = "Spokes solo"
    pitch = "Finish five ten-card sentences before your 25th discard."
    in_brief = (
        "There are five names. Grow a sentence of ten cards from each, a card at a time.",
        "Taking a card back counts as a discard, and the 25th discard ends the game.",
        "Your finished sentences score their words. There is no jury.",
    )
    fewest_players = most_players = 1
    phases = (SPINNING,)

    options: SoloOptions
    spokes: list[Spoke] = []

    def deal_to(self, player: str, at: Moment) -> None:
        if not self.hands:
            self.spokes = [replace(spoke, player=player) for spoke in self.spokes]
            super().deal_to(player, at)

    def words_laid(self) -> list[LaidCard]:
        return [word for spoke in self.spokes for word in spoke.words]

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is LOBBY:
            self.spokes = _names_in_the_middle(self, at)
        if self.next_mover(at):
            return SPINNING
        if any(self.scores.values()):  # What was finished counts, even if they then wandered off.
            self.end(Ending.FINISHED, self.leaders())
        return None

    def reached_goal(self) -> bool:
        return self.discarded >= MOST_DISCARDS or all(len(s.words) == WHOLE for s in self.spokes)

    def goal(self) -> str:
        return f"five sentences before {MOST_DISCARDS} discards"

    def count_up(self) -> None:
        """Set the score to the points of the sentences that are finished."""
        finished = (spoke for spoke in self.spokes if len(spoke.words) == WHOLE)
        self.scores = dict.fromkeys(
            self.scores, sum(w.points for spoke in finished for w in spoke.words)
        )

    def table(self) -> Text:
        rows = (
            (f"({len(spoke.words)} of {WHOLE}) ", Typed(self.without_held(spoke.text)))
            for spoke in self.spokes
        )
        return lines(*rows, f"Discards: {self.discarded} of {MOST_DISCARDS}")


AnySpokes = Spokes | SpokesSolo
