"""Court's fields and rules, which the show has too."""

from typing import ClassVar

from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Phase
from bot.games.court.options import CourtOptions
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.deck import FULL_MARKS
from bot.games.court_deck.search import HAND_SIZE
from bot.games.court_deck.swapping import SWAPPING
from bot.games.entries.entry import Entry, Trial
from bot.games.judged import JudgedGame
from bot.games.phases.scores import SCORES
from bot.games.phases.showdown import SHOWDOWN, votes_cast
from bot.messages.text import Bold, Text, lines, paragraphs, printed

LOCK_BONUS, FAILED_OBJECTION = 10, 5

_CLOCKS = {
    "fixed": f"Lock makes it final. The first to lock gets {LOCK_BONUS} more points.",
    "first-lock": f"The first to lock gets {LOCK_BONUS} more, and starts the timer for the rest.",
    "casual": f"No hurry, but the first to lock gets {LOCK_BONUS} more.",
    "sudden": f"The first to lock gets {LOCK_BONUS} more. The last scores nothing!",
    "lightning": "Be quick! There is no lock bonus.",
}


class CourtState(JudgedGame, CardGame):
    building: ClassVar[Phase]
    points_a_round, prize_pot = 55, 100

    options: CourtOptions
    locks: list[str] = []
    locked_at: dict[str, float] = {}
    """Locks can arrive out of order."""
    first_lock: str | None = None
    advised: list[str] = []
    finalists: list[str] = []
    """The tied leaders, once the jury is hung."""

    @property
    def usual_target(self) -> int:
        return 300 if self.options.discard else 200

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is SWAPPING:
            return self.building
        if not self.finalists or phase is SCORES:
            return super().after(phase, at)
        if phase is self.building and len(self.entries) > 1:
            return SHOWDOWN
        standing = {
            entry.number: entry.side for entry in self.entries.values() if not entry.forfeit
        }
        winners = [standing[number] for number in self.ballot.leaders(standing)]
        winners = winners or [side for side, entry in self.entries.items() if not entry.forfeit]
        winners = [side for side in winners or self.finalists if side in self.contenders()]
        self.end(Ending.FINISHED if winners else Ending.IDLE, winners)
        return None

    def is_hung(self) -> bool:
        return len(self.leaders()) > 1 and self.reached_target()

    def end_if_due(self) -> bool:
        if self.is_hung():
            self.finalists = self.leaders()
        return not self.finalists and super().end_if_due()

    # Dealing.

    @property
    def deal_size(self) -> int:
        return HAND_SIZE - self.options.wild

    def may_write(self, side: str) -> bool:
        return side in self.finalists or not self.finalists

    def deal(self, at: Moment) -> Phase:
        self.locks, self.locked_at, self.advised, self.first_lock = [], {}, [], None
        self.deal_hands(list(filter(self.may_write, self.roster.sides(self.active()))), at)
        return SWAPPING if self.options.discard and not self.finalists else self.building

    def deal_in(self, player: str, at: Moment) -> None:
        side = self.roster.side_of(player)
        if (
            side not in self.hands
            and self.may_write(side)
            and self.phase in (SWAPPING, self.building)
        ):
            self.fill(side, self.kept(), self.piles(at))

    # Writing.

    def writing_title(self) -> str:
        return "⚖️ Hung jury: one last sentence" if self.finalists else super().writing_title()

    def lead(self) -> Text:
        return printed(self.theme) if self.theme else ""

    def hint(self, side: str) -> str:
        return self.theme

    def brief(self) -> Text:
        if self.finalists:
            return paragraphs(
                (self.names(self.finalists), " are tied. The rest will vote."), super().brief()
            )
        cap = f"Cards score up to {FULL_MARKS}. The rest is up to the room." * self.votes_decide
        return lines(super().brief(), cap, _CLOCKS[self.options.clock] if self.live else "")

    def withdraw(self, side: str) -> None:
        super().withdraw(side)
        self.locks = [other for other in self.locks if other != side]
        self.first_lock = None if self.first_lock == side else self.first_lock

    # Review.

    def running_order(self) -> list[Entry]:
        if self.options.authors == "hidden":
            return super().running_order()
        return [self.entries[side] for side in dict.fromkeys([*self.locks, *self.entries])]

    def exhibit(self, entry: Entry) -> Text:
        public = (self.scored and not self.is_revealing) or self.options.authors == "named"
        first = public and entry.side == self.first_lock and not entry.rejected
        return paragraphs(entry.shown(), f"🔒 First to lock, +{LOCK_BONUS}" if first else "")

    def rule_on(self, trial: Trial) -> str:
        if trial.sustained or not self.options.penalty:
            return super().rule_on(trial)
        self.award(self.roster.side_of(trial.objector), -FAILED_OBJECTION)
        return f"Overruled. The sentence stands, and the objector loses {FAILED_OBJECTION}."

    def full_marks(self, side: str) -> int | None:
        return FULL_MARKS if self.votes_decide else None

    def final_points(self, entry: Entry) -> int:
        return entry.points + LOCK_BONUS * (entry.side == self.first_lock)

    def recap(self) -> Text:
        if not self.finalists:
            return super().recap()
        if not self.scored:
            return votes_cast(self)
        tied = (Bold("Hung jury!"), " ", self.names(self.finalists), " are tied.")
        return paragraphs(super().recap(), tied)
