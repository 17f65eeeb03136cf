"""The round that Stories and Court share: write, review, try the objections, score."""

from abc import abstractmethod

from bot.engine.lobby import LOBBY
from bot.engine.phase import Moment, Phase
from bot.games.entries.game import EntryGame
from bot.games.phases.crowd import (
    FINAL_DEFENCE,
    FINAL_VOTE,
    READING,
    first_half_of_final,
    is_a_crowd,
)
from bot.games.phases.exhibits import entry_panels
from bot.games.phases.review import REVIEW, reading_time_for
from bot.games.phases.scores import SCORES
from bot.games.phases.trial import DEFENCE, DELIBERATION, next_trial_phase, trial_panels
from bot.games.phases.writing import Writing
from bot.messages.panels import Panel

JUDGED_PHASES = (REVIEW, DEFENCE, DELIBERATION, READING, FINAL_DEFENCE, FINAL_VOTE, SCORES)

_CROWDS_REVIEW, _TRIALS = 100, 20
"""Seconds. Only some rounds have a trial."""


class JudgedGame(EntryGame):
    @abstractmethod
    def deal(self, at: Moment) -> Phase:
        """Deal a new round, and return its first phase."""

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase in (LOBBY, SCORES):
            self.begin_round()
            return self.deal(at)
        if isinstance(phase, Writing) and self.entries:
            return READING if is_a_crowd(self) else REVIEW
        if phase is READING and self.trials:
            return FINAL_DEFENCE
        if phase in (READING, FINAL_DEFENCE):
            return FINAL_VOTE
        if trial := next_trial_phase(self, phase):
            return trial
        self.score_round(at)
        return None if self.end_if_due() else SCORES

    def round_seconds(self, players: int) -> float:
        review = min(reading_time_for(players), _CROWDS_REVIEW)
        return 0.85 * (self.options.timer + review) + SCORES.seconds + _TRIALS * self.holds_trials

    def backdrop(self) -> list[Panel]:
        return [*entry_panels(self), *first_half_of_final(self), *trial_panels(self)]
