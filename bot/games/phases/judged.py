"""The round that Stories and Court share: write, review, try the objections, score."""

from abc import abstractmethod
from typing import Any

from bot.games.phase import Moment, Phase
from bot.games.phases.entries import EntryGame
from bot.games.phases.lobby import LOBBY
from bot.games.phases.review import REVIEW, entry_panels
from bot.games.phases.scores import SCORES
from bot.games.phases.trial import DEFENCE, DELIBERATION, has_trials_waiting, trial_panels
from bot.games.phases.writing import Writing
from bot.panels import Panel

JUDGED_PHASES: tuple[Phase[Any], ...] = (LOBBY, REVIEW, DEFENCE, DELIBERATION, SCORES)


class JudgedGame(EntryGame):
    @abstractmethod
    def deal(self, at: Moment) -> Phase[Any]:
        """Deal a new round, and return its first phase."""

    def after(self, phase: Phase[Any], at: Moment) -> Phase[Any] | None:
        if phase in (LOBBY, SCORES):
            self.begin_round()
            return self.deal(at)
        if isinstance(phase, Writing) and self.entries:
            return REVIEW
        if phase is DEFENCE:
            return DELIBERATION
        if has_trials_waiting(self):
            return DEFENCE
        self.score_round(at)
        return self.after_scoring(at)

    def after_scoring(self, at: Moment) -> Phase[Any] | None:
        return None if self.end_if_due() else SCORES

    def backdrop(self) -> list[Panel]:
        return [*entry_panels(self), *trial_panels(self)]
