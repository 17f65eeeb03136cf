"""A private vote for the best of several entries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

_ONLOOKERS_TO_AGREE = 2


@dataclass(slots=True, kw_only=True)
class Ballot:
    picks: dict[str, int] = field(default_factory=dict)
    """The number of the entry that each voter chose."""

    def tally(self, standing: Collection[int], without: Collection[str] = ()) -> Counter[int]:
        """Count the votes for each entry in `standing`, ignoring the voters in `without`."""
        picks = (pick for voter, pick in self.picks.items() if voter not in without)
        return Counter(pick for pick in picks if pick in standing)

    def tally_by_side(
        self,
        standing: Collection[int],
        writing_side_of: Callable[[str], str | None],
        without: Collection[str] = (),
    ) -> Counter[int]:
        """Count one vote for each side that wrote, and one for all the onlookers together.

        A team's vote goes to its most picked entry, or in a tie to the one picked first. The
        onlookers' goes to their most picked, if at least two agree and there is no tie.
        """
        by_side: defaultdict[str | None, Counter[int]] = defaultdict(Counter)
        for voter, pick in self.picks.items():
            if pick in standing and voter not in without:
                by_side[writing_side_of(voter)][pick] += 1
        onlookers = [*by_side.pop(None, Counter()).most_common(2), (0, 0), (0, 0)]
        votes = Counter(picks.most_common(1)[0][0] for picks in by_side.values())
        (favourite, most), (_, next_most) = onlookers[:2]
        if most >= _ONLOOKERS_TO_AGREE and most > next_most:
            votes[favourite] += 1
        return votes

    def leaders(self, standing: Collection[int]) -> list[int]:
        tally = self.tally(standing)
        most = max(tally.values(), default=0)
        return sorted(number for number, votes in tally.items() if votes == most)
