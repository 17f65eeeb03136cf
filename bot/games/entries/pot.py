"""The chips staked on one hand, and how they are shared among the winners."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(slots=True, kw_only=True)
class Pot:
    stakes: dict[str, int] = field(default_factory=dict)
    """The chips that each player has put in, in order from the dealer's left."""
    folded: list[str] = field(default_factory=list)
    to_act: list[str] = field(default_factory=list)
    bets: int = 0
    """The number of bets in this betting round, counting the opening bet and each raise."""

    @property
    def total(self) -> int:
        return sum(self.stakes.values())

    @property
    def contenders(self) -> list[str]:
        return [player for player in self.stakes if player not in self.folded]

    def owed(self, player: str) -> int:
        return max(self.stakes.values()) - self.stakes[player]

    def shares(self, merit: Mapping[str, int]) -> dict[str, int]:
        """Return the chips that each player wins, with each pot going to the highest `merit`.

        Nobody wins more from a rival than they staked themselves, which makes the side pots. A
        contender missing from `merit` was rejected, and shares a pot only if all its contenders
        were.
        """
        pots: dict[tuple[str, ...], int] = {}
        floor = 0
        for level in sorted(set(self.stakes.values())):
            payers = [player for player, stake in self.stakes.items() if stake >= level]
            rivals = tuple(p for p in payers if p not in self.folded) or tuple(payers)
            pots[rivals] = pots.get(rivals, 0) + (level - floor) * len(payers)
            floor = level
        won = dict.fromkeys(self.stakes, 0)
        for rivals, chips in pots.items():
            best = max(merit.get(player, -1) for player in rivals)
            winners = [player for player in rivals if merit.get(player, -1) == best]
            each, odd = divmod(chips, len(winners))
            for place, player in enumerate(winners):
                won[player] += each + (place < odd)
        return won
