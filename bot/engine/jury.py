"""A jury, which votes on one question with thumbs up or down, and its verdict."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.engine.roster import Roster
from bot.ports.events import DOWN, UP

Vote = Literal["up", "down"]


@dataclass(slots=True, kw_only=True)
class Verdict:
    up: int
    down: int
    rejected: bool
    needed: int = 1
    """The fewest thumbs down that could have rejected the entry."""

    only_onlookers: bool = False
    """True if enough thumbs were down, but none of them was a player's."""

    @property
    def silent(self) -> bool:
        return not (self.up or self.down)

    def __str__(self) -> str:
        tally = f"👍 {self.up} for, 👎 {self.down} against"
        if self.only_onlookers:
            return f"{tally}. Onlookers alone cannot reject it."
        if self.down > self.up and not self.rejected:
            return f"{tally}. It takes {self.needed} against to reject."
        if self.down and self.down == self.up:
            return f"{tally}. A tie goes to the author."
        return "no votes" if self.silent else tally


@dataclass(slots=True, kw_only=True)
class Jury:
    barred: list[str]
    """The sides with a stake in the answer."""
    only: list[str] = field(default_factory=list)
    """The judges, if there are any. Nobody else then has a vote."""
    secret: bool = False
    thumbs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each person's reactions, counted or not. They may take off one thumb and leave another."""
    slips: dict[str, Vote] = field(default_factory=dict)
    """Votes cast by button."""
    verdict: Verdict | None = None

    def react(self, person: str, thumb: str, *, added: bool) -> None:
        held = set(self.thumbs.get(person, ()))
        if held := held | {thumb} if added else held - {thumb}:
            self.thumbs[sys.intern(person)] = tuple(sorted(held))
        else:
            self.thumbs.pop(person, None)

    def recount(self, thumbs: Mapping[str, Sequence[str]], keep: set[str]) -> None:
        """Replace the thumbs with those read from the platform, except for the people in `keep`."""
        for person in sorted({*self.thumbs, *thumbs} - keep):
            held, read = set(self.thumbs.get(person, ())), set(thumbs.get(person, ()))
            for thumb in held ^ read:
                self.react(person, thumb, added=thumb in read)

    def vote_of(self, person: str) -> Vote | None:
        ways = {thumb[0] for thumb in self.thumbs.get(person, ())}
        return "up" if ways == {UP} else "down" if ways == {DOWN} else self.slips.get(person)

    def may_vote(self, roster: Roster, person: str) -> bool:
        if self.only and person not in self.only:
            return False
        return roster.side_of(person) not in self.barred and person not in roster.banned

    def jurors(self, roster: Roster, this_round: int) -> list[str]:
        """Return the players who may vote. Onlookers may too, but nobody waits for them."""
        return [player for player in roster.active(this_round) if self.may_vote(roster, player)]

    def awaits(self, roster: Roster, player: str) -> bool:
        return self.may_vote(roster, player) and self.vote_of(player) is None

    def decide(
        self, roster: Roster, needed: int, players: Collection[str] | None = None
    ) -> Verdict:
        """Count the thumbs. A rejection takes more down than up, and at least `needed` down.

        If `players` is given, one of the thumbs down must also be from one of them.
        """
        voters = [person for person in {*self.thumbs, *self.slips} if self.may_vote(roster, person)]
        against = {person for person in voters if self.vote_of(person) == "down"}
        up = sum(self.vote_of(person) == "up" for person in voters)
        carried = len(against) > up and len(against) >= needed
        only_onlookers = carried and players is not None and against.isdisjoint(players)
        self.verdict = Verdict(
            up=up,
            down=len(against),
            rejected=carried and not only_onlookers,
            needed=needed,
            only_onlookers=only_onlookers,
        )
        return self.verdict
