"""A private vote for the best of several entries."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field


@dataclass(slots=True, kw_only=True)
class Ballot:
    picks: dict[str, int] = field(default_factory=dict)
    """Each voter's choice, by the entry's number."""

    def tally(self, standing: Collection[int]) -> Counter[int]:
        """Votes for an entry that no longer stands are dropped."""
        return Counter(pick for pick in self.picks.values() if pick in standing)

    def leaders(self, standing: Collection[int]) -> list[int]:
        tally = self.tally(standing)
        most = max(tally.values(), default=0)
        return sorted(number for number, votes in tally.items() if votes == most)
