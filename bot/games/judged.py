"""The round that Stories and Court share: write, review, try the objections, score."""

from abc import abstractmethod
from collections import Counter
from contextlib import suppress
from typing import ClassVar

from bot.engine.lobby import LOBBY
from bot.engine.phase import Moment, Phase
from bot.engine.ranking import in_first_place
from bot.games.entries.ballot import Ballot
from bot.games.entries.briefs import draw_brief
from bot.games.entries.entry import TAKEN_DOWN, Entry, Stage, Trial
from bot.games.entries.game import EntryGame
from bot.games.entries.options import FEWEST_TO_VOTE, JudgedOptions
from bot.games.entries.sums import THE_RULE, VOTE_POINTS, Sum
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
from bot.messages.refusal import Refusal
from bot.messages.text import Text, paragraphs
from bot.packs.brief_card import BRIEFS
from bot.packs.dealer import Dealer

JUDGED_PHASES = (REVIEW, DEFENCE, DELIBERATION, READING, FINAL_DEFENCE, FINAL_VOTE, SCORES, REVEAL)

_USUAL_POINTS = 35
"""Roughly what the leader scores in a round where votes decide."""
_USUAL_ROUNDS = 4
_CROWDS_REVIEW, _USUAL_REVEAL, _USUAL_TRIALS = 100, 36, 20
"""Estimated seconds for a crowd's review, a reveal, and trials (which only some rounds have)."""


class JudgedGame(EntryGame):
    always_has_a_trial: ClassVar[bool] = False
    """True if an entry is called by lot in the last round of a game that has had no trial."""

    sides_at_start: int = FEWEST_TO_VOTE
    has_had_a_trial: bool = False
    failed_objectors: list[str] = []
    """The players who may not object again in this game."""
    vote_cut_short: bool = False
    """True if the host skipped the rest of a vote in this round, so that nobody is fined."""
    rule_changed_in: int | None = None
    """The round in which an upgrade changed how this game is scored, if one did."""

    @abstractmethod
    def deal(self, at: Moment) -> Phase:
        """Deal a new round, and return its first phase."""

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is REVEAL and is_to_be_revealed(self):
            return REVEAL
        if phase is REVEAL and self.end_if_due():
            return None
        self.vote_cut_short |= phase.is_a_vote and self.this_phase.was_skipped
        if phase is LOBBY:
            self.sides_at_start = self._sides_here
        if phase in (LOBBY, SCORES, REVEAL):
            self.begin_round()
            self.vote_cut_short = False
            self.theme = self._draw_a_brief(at)
            return self.deal(at)
        if phase in (REVIEW, READING) and self.votes_decide and self.holds_trials:
            self._call_one_to_trial()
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
        briefs = getattr(self.options, "briefs", "off") if self.votes_decide else "off"
        if briefs == "off":
            return ""
        return draw_brief(self, at, ("", "icebreaker" if briefs == "icebreaker" else self.name))

    # Scoring by votes.

    @property
    def _sides_here(self) -> int:
        return len(self.roster.sides(self.roster.present()))

    @property
    def _asked_for_votes(self) -> bool:
        return getattr(self.options, "scoring", "cards") == "votes"

    @property
    def votes_decide(self) -> bool:
        """True if the game is scored by the one rule: 2 points a word, and 10 points a vote."""
        is_enough = self.sides_at_start >= FEWEST_TO_VOTE or not self.live
        return self._asked_for_votes and is_enough

    def why_too_few_to_vote(self) -> str:
        if not (self._asked_for_votes and self.live and self._sides_here == FEWEST_TO_VOTE - 1):
            return ""
        return "Two sides cannot vote. If you start like this, the points on the cards decide."

    def games_for_so_few(self) -> dict[str, str]:
        pair = {"Play Together": "together"} if self.why_too_few_to_vote() else {}
        is_too_few = self._asked_for_votes and self.live and self._sides_here < FEWEST_TO_VOTE
        return {"Play Smuggle": "smuggle", **pair} if is_too_few else {}

    @property
    def expected_points_a_round(self) -> float:
        return _USUAL_POINTS if self.votes_decide else self.points_a_round

    @property
    def has_ballot(self) -> bool:
        if self._asked_for_votes:
            up = [entry for entry in self.entries.values() if entry.forfeit != TAKEN_DOWN]
            return self.votes_decide and len(self.entries if self.scored else up) >= FEWEST_TO_VOTE
        return super().has_ballot

    def take_down(self, entry: Entry) -> None:
        """Remove an entry. If that leaves too few for a vote, the round pays word points alone."""
        super().take_down(entry)
        if self.votes_decide and not self.has_ballot:
            self.ballot = Ballot()

    @property
    def waits_for_done(self) -> bool:
        return self._asked_for_votes and not self.has_ballot

    @property
    def reveals(self) -> bool:
        return self._asked_for_votes and super().reveals

    @property
    def _multiplier(self) -> int:
        return 2 if self.votes_decide and 1 < self.round == self.options.rounds else 1

    @property
    def ballot_prize(self) -> str:
        if not self.votes_decide:
            return super().ballot_prize
        points = VOTE_POINTS * self._multiplier
        return (
            f"Each vote is worth {points} points. If you wrote and do not vote, you lose {points}."
        )

    def writing_title(self) -> str:
        title = super().writing_title()
        return f"{title}, for double points" if self._multiplier > 1 else title

    def score_round(self, at: Moment) -> None:
        if self.rule_changed_in == self.round:
            self.read_entries_again()
        super().score_round(at)

    def read_entries_again(self) -> None:
        """Work out each entry's points afresh, after a change in what scores."""
        for entry in self.entries.values():
            if entry.text:
                with suppress(Refusal):  # A word in it has been masked, and it keeps its points.
                    fresh, _ = self.read_entry(entry.author, entry.text)
                    entry.points, entry.highlights = fresh.points, fresh.highlights

    def add_bonuses(self) -> None:
        if not self.votes_decide:
            super().add_bonuses()
            return
        votes = self.votes()
        skipped = Counter[str]() if self.vote_cut_short else self._skipped_votes()
        for entry in self.entries.values():
            if not entry.forfeit:
                entry.sum = Sum(
                    votes=votes[entry.number],
                    word_points=entry.points,
                    skipped_votes=skipped[entry.side],
                    multiplier=self._multiplier,
                )
                entry.points, entry.bonus = entry.sum.for_words, entry.sum.for_votes

    def _skipped_votes(self) -> Counter[str]:
        """Count the ballots on which each side that wrote could have voted, and did not."""
        skipped, up = Counter[str](), [e for e in self.entries.values() if e.forfeit != TAKEN_DOWN]
        ballots = [(self.ballot, up)] if self.has_ballot else []
        if self.crowd and self.has_ballot:
            finalists = [entry for entry in up if entry.number in self.crowd.finalists]
            ballots = [(self.crowd.picks, up), (self.ballot, finalists)]
        for ballot, choices in ballots:
            voted = set(map(self.roster.side_of, ballot.picks))
            for side in self.entries.keys() - voted:
                skipped[side] += any(entry.side != side for entry in choices)
        return skipped

    def leaders(self) -> list[str]:
        """Return the sides with the best score. A tie goes to the most votes in the last round."""
        tied = super().leaders()
        if len(tied) < 2 or not (self.votes_decide and self.scored):
            return tied
        votes = self.votes()
        got = {
            side: votes[self.entries[side].number] if side in self.entries else 0 for side in tied
        }
        return in_first_place(got)

    def recap(self) -> Text:
        won_a_tie = self.won and len(super().leaders()) > len(self.winners) > 0
        tie = "The scores were level, so the most votes in the last round won."
        return paragraphs(super().recap(), tie if won_a_tie and self.votes_decide else "")

    # The trial.

    def may_object(self, player: str) -> bool:
        return player not in self.failed_objectors

    @property
    def waits_for_onlookers(self) -> bool:
        return not self.votes_decide and super().waits_for_onlookers

    def _call_one_to_trial(self) -> None:
        """Put the entry with the most objections on trial. Ties, and a call by lot, go by dice."""
        entries = [e for e in self.in_order() if self.is_on_show(e) and not e.rejected]
        most = max((len(entry.flags) for entry in entries), default=0)
        is_last_chance = self.round >= (self.rounds or _USUAL_ROUNDS) and not self.has_had_a_trial
        if entries and not self.trials and (most or (self.always_has_a_trial and is_last_chance)):
            entry = self.dice.throw().choice([e for e in entries if len(e.flags) == most])
            self.trials.append(self.new_trial_by_flags(entry))

    def rule_without_a_reason(self, trial: Trial) -> str:
        if not self.votes_decide:
            return super().rule_without_a_reason(trial)
        self.has_had_a_trial, entry = True, self.numbered(trial.entry)
        if trial.by_lot:
            return "It does not stand, but nothing is lost." if trial.sustained else "It stands."
        if trial.sustained:
            entry.rejected = True
            return f"Rejected. It loses {self.points_at_stake}, and keeps its votes."
        if not trial.jury.jurors(self.roster, self.round):
            return "It stands, since no player was free to judge it."
        if trial.jury.verdict and trial.jury.verdict.silent:
            return "It stands, since the jury did not vote."
        self.failed_objectors += entry.flags or [trial.objector]
        return "It stands. Those who objected cannot object again in this game."

    def round_seconds(self, players: int) -> float:
        review = min(reading_time_for(players), _CROWDS_REVIEW)
        scores = _USUAL_REVEAL if self._asked_for_votes else SCORES.seconds
        trials = _USUAL_TRIALS if self.holds_trials else 0
        return 0.85 * (self.options.timer + review) + scores + trials

    def backdrop(self) -> list[Panel]:
        return [
            *([self._rule_has_changed()] if self.rule_changed_in == self.round else []),
            *entry_panels(self),
            *first_half_of_final(self),
            *trial_panels(self),
            *([reveal_panel(self)] if self.reveal_has_begun else []),
        ]

    def standings_note(self) -> Text:
        has_sums = self.scoring_unit and any(entry.sum for entry in self.entries.values())
        return THE_RULE.format(unit=self.scoring_unit) if has_sums else ""

    def _rule_has_changed(self) -> Panel:
        rule = THE_RULE.format(unit=self.scoring_unit or "word")
        now = rule if self.votes_decide else "Two sides cannot vote, so the cards decide."
        text = f"I have been upgraded. Scores so far stand. From now on: {now}"
        return Panel(text=text, key=self.key("rule_changed"))
