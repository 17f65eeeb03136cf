"""Who has locked their sentence in a round of Court or the show, and who gets the bonus."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.games.entries.entry import Entry
from bot.messages.text import Text, paragraphs

LOCK_BONUS = 10


@dataclass(slots=True, kw_only=True)
class Locks:
    order: list[str] = field(default_factory=list)
    """The sides that have locked, earliest first."""
    times: dict[str, float] = field(default_factory=dict)
    """When each side sent its lock. Locks can arrive out of order."""
    first: str | None = None
    """The side that has earned the bonus."""
    advised: list[str] = field(default_factory=list)
    """The sides that took advice, and so cannot earn the bonus."""

    def add(self, side: str, now: float) -> None:
        self.times[side] = now
        self.order = sorted([*self.order, side], key=lambda one: self.times.get(one, 0))

    def remove(self, side: str) -> None:
        self.order = [other for other in self.order if other != side]
        if self.first == side:
            self.first = None

    def bonus(self, entry: Entry) -> int:
        return LOCK_BONUS if entry.side == self.first else 0

    def in_order(self, entries: Mapping[str, Entry]) -> list[Entry]:
        """List the locked entries, earliest first, and then the rest."""
        return [entries[side] for side in dict.fromkeys([*self.order, *entries])]

    def with_badge(self, entry: Entry) -> Text:
        """Show an entry, with a line under it if it has the bonus."""
        has_bonus = self.bonus(entry) and not entry.rejected
        return paragraphs(entry.shown(), f"🔒 First to lock, +{LOCK_BONUS}" if has_bonus else "")
