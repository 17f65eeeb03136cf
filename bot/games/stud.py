"""Stud: bet on seven cards as they come, then make the most valuable sentence."""

from typing import Literal

from pydantic import Field

from bot.engine.lobby import LOBBY
from bot.engine.options import AT_A_TABLE, EVERY_GAME
from bot.engine.phase import Moment, Phase
from bot.games.court_deck.builder import COMPOSING
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.hands import card_name
from bot.games.court_deck.options import PlainOptions
from bot.games.entries.chips import ChipGame
from bot.games.entries.entry import Trial
from bot.games.entries.options import TRIALS, lasting
from bot.games.phases.betting import BETTING
from bot.games.phases.exhibits import entry_panels
from bot.games.phases.reveal import REVEAL, after_scoring, is_to_be_revealed
from bot.games.phases.review import REVIEW, reading_time_for
from bot.games.phases.scores import SCORES
from bot.games.phases.trial import DEFENCE, DELIBERATION, next_trial_phase, trial_panels
from bot.messages.panels import Panel
from bot.messages.text import Text, joined
from bot.packs.court_card import CourtCard

_FACE_UP = slice(2, 6)
_STREETS = 6


class StudOptions(PlainOptions):
    offers = (*EVERY_GAME, *AT_A_TABLE, *TRIALS, "rounds", "minutes", "timer", "betting", "strict")
    presets = lasting(5, at_work=2, timer=60)
    presets["classic"]["betting"] = "full"

    betting: Literal["full", "short"] = Field(
        "short", description="Six betting rounds; or three, with the face-up cards dealt together"
    )
    strict: bool = Field(False, description="A failed objector folds")


class Stud(ChipGame, CardGame):
    name = "stud"
    title = "Stud"
    pitch = "Bet chips on seven cards as they come. The most valuable sentence takes the pot."
    in_brief = (
        "You have 50 chips. Two private cards, four face up and one more private, with betting.",
        "Whoever is still in writes a sentence from their seven cards.",
        "The highest word value that survives objections takes the pot.",
    )
    phases = (BETTING, COMPOSING, REVIEW, DEFENCE, DELIBERATION, SCORES, REVEAL)
    hand_size = 7

    options: StudOptions
    disgraced: list[str] = []
    """The players whose objection failed in this hand. With strict=on, they count as folded."""

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is REVEAL and is_to_be_revealed(self):
            return REVEAL
        phase = SCORES if phase is REVEAL else phase
        if phase is SCORES and self.end_if_due():  # The last with any chips may have just left.
            return None
        if phase in (LOBBY, SCORES):
            self._deal(at)
        if phase in (LOBBY, SCORES, BETTING) and len(self.pot.contenders) > 1:
            while not self.pot.to_act and self.street < _STREETS:
                if self.options.betting == "short" and self.street == 1:
                    self.street = _STREETS - 2
                self.open_betting()
            return BETTING if self.pot.to_act else COMPOSING
        if phase is COMPOSING and self.entries:
            return REVIEW
        if trial := next_trial_phase(self, phase):
            return trial
        standing = (
            e for e in self.entries.values() if not (e.rejected or e.side in self.disgraced)
        )
        self.pay_out({entry.side: entry.points for entry in standing})
        return after_scoring(self)

    def _deal(self, at: Moment) -> None:
        """Take the antes and deal each player seven cards.

        All seven are drawn now, so that they can make a sentence. They are turned over later.
        """
        self.ante_up()
        self.disgraced = []
        self.deal_hands(self.pot.stakes, at)
        for hand in self.hands.values():
            self.dice.throw().shuffle(hand)

    def round_seconds(self, players: int) -> float:
        streets = 3 if self.options.betting == "short" else _STREETS
        return (
            streets * players * BETTING.usual_seconds
            + self.options.timer
            + reading_time_for(players)
        )

    def cards_in_view(self, side: str) -> list[CourtCard]:
        return self.hands[side][: self.street + 1]

    @property
    def betting_round(self) -> int:
        has_skipped_streets = self.options.betting == "short" and self.street > 1
        return self.street - 3 if has_skipped_streets else self.street

    def face_up(self, player: str) -> Text:
        cards = self.hands[player][: self.street + 1][_FACE_UP]
        return ("Face up: ", joined(", ", map(card_name, cards))) if cards else ""

    def may_object(self, player: str) -> bool:
        return player in self.pot.contenders

    def rule_on(self, trial: Trial) -> str:
        if trial.sustained:
            self.numbered(trial.entry).rejected = True
            return "The sentence is rejected, so it is out of the running."
        if self.options.strict:
            self.disgraced.append(trial.objector)
        return "Overruled. The sentence stands" + (
            ", and the objector folds." if self.options.strict else "."
        )

    def backdrop(self) -> list[Panel]:
        return [*entry_panels(self), *trial_panels(self)]
