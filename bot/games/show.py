"""The show: three contestants, three ever faster rounds of Court, and a last one for play money."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from bot.engine.jury import Jury
from bot.engine.lobby import LOBBY
from bot.engine.options import EVERY_GAME
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Phase
from bot.games.court import hung_jury
from bot.games.court.building import Building, deal_round, deal_to_latecomer
from bot.games.court.locks import Locks
from bot.games.court.options import CourtOptions
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.options import PLAIN
from bot.games.entries.display import displayed
from bot.games.entries.entry import Entry
from bot.games.judged import JUDGED_PHASES, JudgedGame
from bot.games.phases.scores import SCORES
from bot.games.phases.showdown import SHOWDOWN
from bot.messages.text import Bold, Text, lines

if TYPE_CHECKING:
    from bot.games.court.building import CourtOrShow

CONTESTANTS = JUDGES = 3
SECONDS = (120, 90, 60)
AFTER_A_BUZZ, LAST_SENTENCE = 30, 45
DOLLARS_A_POINT, JACKPOT = 5, 1000


class Buzzing(Building):
    lock_label = "Buzz"

    def open(self, game: Any, at: Moment) -> float:
        return LAST_SENTENCE if game.champions else SECONDS[min(game.round, len(SECONDS)) - 1]

    def bonus_open(self, game: "CourtOrShow", at: Moment) -> bool:
        return not game.finalists and game.clock.left(at.now) > AFTER_A_BUZZ * game.options.slow

    def after_a_lock(self, game: "CourtOrShow", at: Moment) -> None:
        game.clock.cut_to(AFTER_A_BUZZ * game.options.slow, at.now)


BUZZING = Buzzing()


class ShowOptions(CourtOptions):
    offers = (
        *EVERY_GAME, "seats", "fanfare", "wild",
        "objections", "trials", "votes", "thumbs_to_reject", "offer_down",
    )  # fmt: skip
    fixed = {
        **PLAIN,
        "rounds": len(SECONDS),
        "minutes": None,
        "timer": SECONDS[0],
        "defence": 30,
        "move_on": False,
        "clock": "fixed",
        "lock_cards": 2,
        "discard": False,
        "scoring": "cards",
        "briefs": "off",
        "scoreboard": "everyone",
    }


class Show(JudgedGame, CardGame):
    name = "show"
    title = "The show"
    aliases = ("the show",)
    pitch = "Three contestants, a buzzer and a panel of judges."
    in_brief = (
        "The first three in play Court for 120, 90 and 60 seconds, worth ×1, ×2 and ×3.",
        "The first buzz earns 10, and leaves the others 30 seconds at most.",
        "The next three are the judges, who alone object and vote. With none, the audience does.",
    )
    phases = (*JUDGED_PHASES, BUZZING, SHOWDOWN)
    points_a_round = 55
    fewest_players = CONTESTANTS
    night_rounds = None

    options: ShowOptions
    locks: Locks = Locks()
    finalists: list[str] = []
    """The only players who may write: the tied leaders, or the champions in the last round."""
    contestants: list[str] = []
    judges: list[str] = []
    champions: list[str] = []
    dollars: int = 0

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is LOBBY:
            players = sorted(self.roster.present(), key=lambda p: self.roster.seats[p].computer)
            self.contestants, self.judges = players[:CONTESTANTS], players[CONTESTANTS:][:JUDGES]
        if self.champions and phase is not SCORES:
            self.number_entries()
            best = max((entry.points for entry in self.entries.values()), default=0)
            self.dollars = min(JACKPOT, DOLLARS_A_POINT * best)
            self.end(Ending.FINISHED, self.champions)
            return None
        if self.finalists and phase is not SCORES:
            following = hung_jury.after(self, phase)
        else:
            following = super().after(phase, at)
        if self.ending is not Ending.FINISHED or not self.winners:
            return following
        self.champions = self.finalists = self.winners
        self.play_on()
        return SCORES

    def begin_round(self) -> None:
        """Begin a round, first marking the active judges and audience as having acted.

        They may have had nothing to object to, which should not count as being absent.
        """
        for player in set(self.active()) - set(self.contestants):
            self.roster.seats[player].acted_in = self.round
        super().begin_round()

    @property
    def reveals(self) -> bool:
        return self.options.fanfare and bool(self.podium())

    def end_if_due(self) -> bool:
        if len(self.leaders()) > 1 and self.reached_goal() and not self.gone_quiet:
            self.finalists = self.leaders()
        return not self.finalists and super().end_if_due()

    @property
    def deal_size(self) -> int:
        return self.hand_size - self.options.wild

    def deal(self, at: Moment) -> Phase:
        deal_round(self, at)
        return BUZZING

    def deal_in(self, player: str, at: Moment) -> None:
        if self.phase is BUZZING:
            deal_to_latecomer(self, player, at)

    def withdraw(self, side: str) -> None:
        super().withdraw(side)
        self.locks.remove(side)

    def running_order(self) -> list[Entry]:
        return self.locks.in_order(self.entries)

    def exhibit(self, entry: Entry) -> Text:
        return self.locks.with_badge(entry)

    def enter_score(self, side: str) -> None:
        if side in self.contestants:
            super().enter_score(side)

    def may_write(self, side: str) -> bool:
        return side in (self.finalists or self.contestants)

    def may_object(self, player: str) -> bool:
        return player in self.judges if self.judges else player not in self.contestants

    def may_pick(self, player: str) -> bool:
        return self.may_object(player)

    def new_jury(self, *barred: str) -> Jury:
        """Return a jury of every judge, even the objector. With no judges, the audience votes."""
        return replace(super().new_jury(*self.contestants), only=list(self.judges))

    def final_points(self, entry: Entry) -> int:
        return (entry.points + self.locks.bonus(entry)) * self.round

    def writing_title(self) -> str:
        if self.champions:
            return "💰 The last sentence"
        return hung_jury.TITLE if self.finalists else super().writing_title()

    def brief(self) -> Text:
        if self.champions:
            return (
                self.names(self.champions),
                f": every point is worth ${DOLLARS_A_POINT} of play money.",
            )
        if self.finalists:
            return hung_jury.brief(self, super().brief())
        holders = self.past.champion_names()
        judges = (
            ("Judges: ", self.names(self.judges)) if self.judges else "The audience is the jury."
        )
        return lines(
            (
                self.names(self.contestants),
                f": write a sentence, and buzz. Points count ×{self.round}.",
            ),
            judges,
            ("Returning champion: ", Bold(holders)) if holders else "",
        )

    def recap(self) -> Text:
        if self.won:
            return lines(
                *(displayed(self, entry) for entry in self.in_order()),
                f"💰 That is ${self.dollars:,} of play money.",
            )
        if self.champions:
            return (Bold(self.names(self.champions)), " will now play for the money!")
        return hung_jury.recap(self, super().recap()) if self.finalists else super().recap()
