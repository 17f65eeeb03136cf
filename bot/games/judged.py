"""The round that Stories and Court share: write, review, try the objections, score."""

from abc import abstractmethod
from collections import Counter
from typing import ClassVar, cast

from bot.engine.lobby import LOBBY
from bot.engine.phase import Moment, Phase
from bot.games.entries.entry import Stage
from bot.games.entries.game import EntryGame
from bot.games.entries.options import JudgedOptions
from bot.games.phases.crowd import (
    FINAL_DEFENCE,
    FINAL_VOTE,
    READING,
    first_half_of_final,
    is_a_crowd,
)
from bot.games.phases.exhibits import entry_panels
from bot.games.phases.reveal import REVEAL, after_scoring, is_to_be_revealed, reveal_panel
from bot.games.phases.review import REVIEW, reading_time_for
from bot.games.phases.scores import SCORES
from bot.games.phases.trial import DEFENCE, DELIBERATION, next_trial_phase, trial_panels
from bot.games.phases.writing import Writing
from bot.messages.panels import Panel
from bot.packs.brief_card import BRIEFS, BriefCard
from bot.packs.dealer import Dealer

JUDGED_PHASES = (REVIEW, DEFENCE, DELIBERATION, READING, FINAL_DEFENCE, FINAL_VOTE, SCORES, REVEAL)

_FEWEST_SIDES = 3
_PICKS_TO_A_POT = 30
_CROWDS_REVIEW, _USUAL_REVEAL, _TRIALS = 100, 36, 20
"""Estimated seconds for a crowd's review, a reveal, and trials (which only some rounds have)."""


class JudgedGame(EntryGame):
    prize_pot: ClassVar[int] = 30
    """The points that entries share in proportion to their votes, with scoring=votes."""

    sides_at_review: int | None = None

    @abstractmethod
    def deal(self, at: Moment) -> Phase:
        """Deal a new round, and return its first phase."""

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is REVEAL and is_to_be_revealed(self):
            return REVEAL
        if phase is REVEAL and self.end_if_due():
            return None
        if phase in (LOBBY, SCORES, REVEAL):
            self.begin_round()
            self.sides_at_review, self.theme = None, self._draw_a_brief(at)
            return self.deal(at)
        if isinstance(phase, Writing):
            self.sides_at_review = self._side_count
        if isinstance(phase, Writing) and self.entries:
            return READING if is_a_crowd(self) else REVIEW
        if phase is READING and self.trials:
            return FINAL_DEFENCE
        if phase in (READING, FINAL_DEFENCE):
            return FINAL_VOTE
        if trial := next_trial_phase(self, phase):
            return trial
        self.score_round(at)
        return after_scoring(self)

    @property
    def backdrop_has_scores(self) -> bool:
        return self.stage is Stage.REVEALED

    # Briefs.

    @classmethod
    def pack_names(cls, dealer: Dealer) -> list[str]:
        briefs = dealer.packs(BRIEFS) if issubclass(cls.options_type(), JudgedOptions) else ()
        return list(dict.fromkeys([*super().pack_names(dealer), *briefs]))

    def _draw_a_brief(self, at: Moment) -> str:
        briefs = getattr(self.options, "briefs", "off") if self._scores_by_votes else "off"
        if briefs == "off" or (briefs == "on" and self.round == 1):
            return ""
        wanted = ("icebreaker",) if briefs == "icebreaker" else ("", self.name)

        def pile(*packs: str) -> list[BriefCard]:
            cards = cast("list[BriefCard]", at.dealer.deck(BRIEFS, packs))
            return [card for card in cards if card.played_in in wanted]

        own = [] if self.options.builtin else pile(*self.options.packs)
        cards = own or pile(*BRIEFS.main_packs, *self.options.packs)
        drawn = self.own_card(cards, at.dealer) or at.dealer.draw(cards, 1, self.dice.throw())
        return "".join(card.brief for card in drawn)

    # Scoring by votes.

    @property
    def _scores_by_votes(self) -> bool:
        return getattr(self.options, "scoring", "cards") == "votes"

    @property
    def _side_count(self) -> int:
        if self.sides_at_review is not None:
            return self.sides_at_review
        return len({*self.roster.sides(self.active()), *self.entries})

    @property
    def votes_decide(self) -> bool:
        """True if votes decide this round's scores.

        That needs scoring=votes and at least three sides. With fewer, every vote would be forced.
        """
        is_settled = self.sides_at_review is None and len(self.entries) >= _FEWEST_SIDES
        return self._scores_by_votes and (is_settled or self._side_count >= _FEWEST_SIDES)

    @property
    def waits_for_done(self) -> bool:
        return self._scores_by_votes and not self.votes_decide

    @property
    def has_ballot(self) -> bool:
        if self._scores_by_votes:
            return self.votes_decide and len(self.entries) > 1
        return super().has_ballot

    @property
    def reveals(self) -> bool:
        return self._scores_by_votes and super().reveals

    @property
    def _multiplier(self) -> int:
        return 2 if self._scores_by_votes and 1 < self.round == self.options.rounds else 1

    @property
    def ballot_prize(self) -> str:
        if self.votes_decide:
            return f"The votes share {self.prize_pot * self._multiplier} points."
        return super().ballot_prize

    def writing_title(self) -> str:
        title = super().writing_title()
        return f"{title}, for double points" if self._multiplier > 1 else title

    def add_bonuses(self) -> None:
        if not self._scores_by_votes:
            super().add_bonuses()
            return
        votes, pot = self.votes(), self.prize_pot * self._multiplier
        picks = (
            self.crowd.picks.tally(self._standing())
            if self.crowd and self.has_ballot
            else Counter()
        )
        for entry in self.entries.values():
            share = int(pot * votes[entry.number] / (votes.total() or 1) + 0.5)
            entry.points *= self._multiplier
            entry.bonus = share + picks[entry.number] * (pot // _PICKS_TO_A_POT)

    def round_seconds(self, players: int) -> float:
        review = min(reading_time_for(players), _CROWDS_REVIEW)
        scores = _USUAL_REVEAL if self._scores_by_votes else SCORES.seconds
        return 0.85 * (self.options.timer + review) + scores + _TRIALS * self.holds_trials

    def backdrop(self) -> list[Panel]:
        return [
            *entry_panels(self),
            *first_half_of_final(self),
            *trial_panels(self),
            *([reveal_panel(self)] if self.reveal_has_begun else []),
        ]
