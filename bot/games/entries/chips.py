"""The base of games played for chips, with an ante, stakes and a pay-out.

A player's score is the number of chips that they hold.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from bot.engine.outcome import Ending
from bot.games.entries.entry import Stage
from bot.games.entries.game import EntryGame
from bot.games.entries.pot import Pot
from bot.messages.text import Bold, Text, counted, lines

CHIPS, ANTE = 50, 1


class ChipGame(EntryGame):
    unit = "chip"
    pays_for_entries = False
    round_name = "Hand"
    fewest_players, most_players = 3, 6

    pot: Pot = Pot()
    street: int = 0
    """The number of betting rounds that have opened in this hand."""
    takings: dict[str, int] = {}

    @abstractmethod
    def face_up(self, player: str) -> Text: ...

    def enter_score(self, side: str) -> None:
        """Do nothing, because a latecomer gets their chips with their first deal."""

    def may_write(self, side: str) -> bool:
        return side in self.pot.contenders

    def _solvent(self) -> list[str]:
        return [player for player in self.roster.present() if self.scores.get(player, CHIPS)]

    def ante_up(self) -> None:
        self.begin_round()
        players = self._solvent()
        left_of_dealer = self.round % len(players)
        self.pot, self.street, self.takings = Pot(), 0, {}
        for player in players[left_of_dealer:] + players[:left_of_dealer]:
            self.scores.setdefault(player, CHIPS)
            self.stake(player, ANTE)

    def stake(self, player: str, chips: int) -> None:
        chips = min(chips, self.scores[player])
        self.award(player, -chips)
        self.pot.stakes[player] = self.pot.stakes.get(player, 0) + chips

    @property
    def betting_round(self) -> int:
        return self.street

    def able_to_bet(self) -> list[str]:
        return [player for player in self.pot.contenders if self.scores[player]]

    def open_betting(self) -> None:
        self.street += 1
        able = self.able_to_bet()
        self.pot.to_act, self.pot.bets = able if len(able) > 1 else [], 0

    def pay_out(self, merit: Mapping[str, int]) -> None:
        shares = self.pot.shares(merit)
        self.takings = {player: chips for player, chips in shares.items() if chips}
        for player, chips in shares.items():
            self.award(player, chips)
        self.pot, self.stage = Pot(), Stage.SCORED
        self.note_who_acted(list(shares))

    def reached_goal(self) -> bool:
        return super().reached_goal() or len(self._solvent()) < 2

    def end(self, ending: Ending, winners: Sequence[str] = ()) -> None:
        """End the game, and give back the stakes of any hand that was not played out."""
        for player, chips in self.pot.stakes.items():
            self.award(player, chips)
        self.pot = Pot()
        super().end(ending, winners)

    def recap(self) -> Text:
        return self.standings_note()

    def standings_note(self) -> Text:
        takings = self.takings.items()
        return lines(
            *((Bold(self.roster.shown(p)), f" takes {counted(n, 'chip')}.") for p, n in takings)
        )
