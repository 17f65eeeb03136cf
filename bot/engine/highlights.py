"""What a game, or a whole night, will be remembered for: its best lines, and who did what well."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.engine.ranking import places

Feat = Literal["votes", "defence", "comeback", "ear"]
_LINES_KEPT = 3
"""How many of the best lines are kept. The very best may yet be taken down."""
_MOST_AWARDS = 3
_AWARDS: Mapping[Feat, tuple[str, int, str]] = {
    "votes": ("Most votes", 2, "{} in all"),
    "defence": ("Best defence", 1, "the jury gave it {} 👍"),
    "comeback": ("Biggest comeback", 2, "up {} places"),
    "ear": ("Fastest ear", 1, "first to solve {}"),
}
"""Each award's title, the least that earns it, and how it is described."""


@dataclass(slots=True, kw_only=True)
class Line:
    reference: str
    author: str
    text: str
    bold: tuple[tuple[int, int], ...]
    brief: str
    votes: int


class Award(NamedTuple):
    title: str
    player: str
    why: str


@dataclass(slots=True, kw_only=True)
class Highlights:
    lines: list[Line] = field(default_factory=list)
    """The most-voted entries, best first."""
    feats: dict[Feat, dict[str, int]] = field(default_factory=dict)
    lowest: dict[str, int] = field(default_factory=dict)
    """The worst place that each side has held."""

    def note_line(self, line: Line) -> None:
        """Keep a line if it is among the best. A later line wins a tie."""
        self.lines = sorted([line, *self.lines], key=lambda one: -one.votes)[:_LINES_KEPT]

    def drop_line(self, reference: str) -> bool:
        before, self.lines = self.lines, [one for one in self.lines if one.reference != reference]
        return before != self.lines

    def count(self, feat: Feat, player: str, number: int = 1) -> None:
        tally = self.feats.setdefault(feat, {})
        tally[player] = (
            max(tally.get(player, 0), number)
            if feat == "defence"
            else tally.get(player, 0) + number
        )

    def note_places(self, scores: Mapping[str, int]) -> None:
        now = places(scores)
        self.lowest = {side: max(place, self.lowest.get(side, 0)) for side, place in now.items()}
        self.feats["comeback"] = {side: self.lowest[side] - place for side, place in now.items()}

    def drop_lines_by(self, player: str) -> None:
        self.lines = [line for line in self.lines if line.author != player]

    def drop_feats_of(self, player: str) -> None:
        for tally in self.feats.values():
            tally.pop(player, None)

    def awards(self, eligible: Collection[str]) -> list[Award]:
        """Give each eligible player at most one award. An award is never passed to a runner-up."""
        awards: list[Award] = []
        for feat, (title, least, why) in _AWARDS.items():
            tally, taken = self.feats.get(feat, {}), [award.player for award in awards]
            best = max([least, *tally.values()])
            earned = (p for p in tally if tally[p] == best and p in eligible and p not in taken)
            is_level = len(tally) > 2 and len(set(tally.values())) == 1
            if not is_level and (player := next(earned, None)):
                awards.append(Award(title, player, why.format(best)))
        return awards[:_MOST_AWARDS]
