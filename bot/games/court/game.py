"""The rules of Court."""

from typing import cast

from bot.engine.options import Options
from bot.engine.phase import Moment, Phase
from bot.games.court import hung_jury, manual
from bot.games.court.building import BUILDING, deal_round, deal_to_latecomer
from bot.games.court.locks import LOCK_BONUS, Locks
from bot.games.court.options import CourtOptions
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.search import HAND_SIZE
from bot.games.court_deck.swapping import SWAPPING
from bot.games.entries.entry import Entry, Trial
from bot.games.judged import JUDGED_PHASES, JudgedGame
from bot.games.phases.scores import SCORES
from bot.games.phases.showdown import SHOWDOWN
from bot.messages.text import Text, lines, paragraphs, printed

FAILED_OBJECTION = 5

_CLOCKS = {
    "fixed": f"Lock makes it final. The first to lock gets {LOCK_BONUS} more points.",
    "first-lock": f"The first to lock gets {LOCK_BONUS} more, and starts the timer for the rest.",
    "casual": f"No hurry, but the first to lock gets {LOCK_BONUS} more.",
    "sudden": f"The first to lock gets {LOCK_BONUS} more. The last scores nothing!",
    "lightning": "Be quick! There is no lock bonus.",
}
_CLOCKS_BY_VOTES = {
    "first-lock": "The first to lock starts the timer for the rest.",
    "sudden": "The last to lock scores nothing!",
}


class Court(JudgedGame, CardGame):
    name = "court"
    title = "Court"
    aliases = ("You've Been Sentenced", "sentenced")
    pitch = "Build a sentence from ten cards, then defend it before a jury."
    in_brief, rules = manual.IN_BRIEF, manual.RULES
    phases = (*JUDGED_PHASES, SWAPPING, BUILDING, SHOWDOWN)
    fewest_players = 2
    featured = True
    points_a_round = 55
    always_has_a_trial = True

    options: CourtOptions
    locks: Locks = Locks()
    finalists: list[str] = []
    """The leaders who tied at the target and play the tie-break. Empty until there is a tie."""

    @property
    def usual_target(self) -> int:
        return 300 if self.options.discard else 200

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is SWAPPING:
            return BUILDING
        if self.finalists and phase is not SCORES:
            return hung_jury.after(self, phase)
        return super().after(phase, at)

    def end_if_due(self) -> bool:
        if len(self.leaders()) > 1 and self.reached_target():
            self.finalists = self.leaders()
        return not self.finalists and super().end_if_due()

    # Dealing.

    @property
    def deal_size(self) -> int:
        return HAND_SIZE - self.options.wild

    def may_write(self, side: str) -> bool:
        return side in self.finalists or not self.finalists

    def deal(self, at: Moment) -> Phase:
        deal_round(self, at)
        return SWAPPING if self.options.discard and not self.finalists else BUILDING

    def deal_in(self, player: str, at: Moment) -> None:
        if self.phase in (SWAPPING, BUILDING):
            deal_to_latecomer(self, player, at)

    # Writing.

    def writing_title(self) -> str:
        return hung_jury.TITLE if self.finalists else super().writing_title()

    def lead(self) -> Text:
        return printed(self.theme) if self.theme else ""

    def hint(self, side: str) -> str:
        return self.theme

    def brief(self) -> Text:
        if self.finalists:
            return hung_jury.brief(self, super().brief())
        if self.votes_decide:
            clock = _CLOCKS_BY_VOTES.get(self.options.clock, "") if self.live else ""
            return lines(super().brief(), manual.THE_RULE, clock)
        return lines(super().brief(), _CLOCKS[self.options.clock] if self.live else "")

    @classmethod
    def rules_in_brief(cls, options: Options) -> tuple[str, ...]:
        return manual.in_brief(cast("CourtOptions", options))

    def withdraw(self, side: str) -> None:
        super().withdraw(side)
        self.locks.remove(side)

    # Review.

    def running_order(self) -> list[Entry]:
        if self.options.authors == "hidden":
            return super().running_order()
        return self.locks.in_order(self.entries)

    def exhibit(self, entry: Entry) -> Text:
        is_public = self.scores_are_told or self.options.authors == "named"
        return (
            self.locks.with_badge(entry)
            if is_public and not self.votes_decide
            else paragraphs(entry.shown())
        )

    def rule_on(self, trial: Trial) -> str:
        if trial.sustained or not self.options.penalty:
            return super().rule_on(trial)
        self.award(self.roster.side_of(trial.objector), -FAILED_OBJECTION)
        return f"Overruled. The sentence stands, and the objector loses {FAILED_OBJECTION}."

    def final_points(self, entry: Entry) -> int:
        return entry.points + (0 if self.votes_decide else self.locks.bonus(entry))

    def recap(self) -> Text:
        return hung_jury.recap(self, super().recap()) if self.finalists else super().recap()
