"""A private vote for the best of several entries."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field


@dataclass(slots=True, kw_only=True)
class Ballot:
    picks: dict[str, int] = field(default_factory=dict)
    """The number of the entry that each voter chose."""

    def tally(self, standing: Collection[int], without: Collection[str] = ()) -> Counter[int]:
        """Count the votes for each entry in `standing`, ignoring the voters in `without`."""
        picks = (pick for voter, pick in self.picks.items() if voter not in without)
        return Counter(pick for pick in picks if pick in standing)

    def leaders(self, standing: Collection[int]) -> list[int]:
        tally = self.tally(standing)
        most = max(tally.values(), default=0)
        return sorted(number for number, votes in tally.items() if votes == most)
