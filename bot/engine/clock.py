"""A phase's clock and a game's dice. Both are plain values, so they are saved with the game."""

from dataclasses import dataclass
from random import Random


@dataclass(slots=True, kw_only=True)
class Clock:
    opened: float = 0
    length: float = 0
    paused_at: float | None = None
    up: bool = False
    """True once time has run out, or the host has skipped the rest of it."""

    @property
    def deadline(self) -> float:
        return self.opened + self.length

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def elapsed(self, now: float) -> float:
        return (now if self.paused_at is None else self.paused_at) - self.opened

    def left(self, now: float) -> float:
        return self.length - self.elapsed(now)

    def delay(self, seconds: float, now: float) -> None:
        """Give back time in which nobody could play, but never more than has gone."""
        # The edit to the countdown would cost more than a moment is worth.
        if seconds >= 1 and not self.paused:
            self.opened = min(self.opened + seconds, now)

    def leave_at_least(self, seconds: float, now: float) -> None:
        self.opened += max(0, min(seconds, self.length) - self.left(now))

    def cut_to(self, seconds: float, now: float) -> None:
        self.length = min(self.length, self.elapsed(now) + seconds)

    def resume(self, now: float) -> None:
        self.opened = now - self.elapsed(now)
        self.paused_at = None


@dataclass(slots=True, kw_only=True)
class Dice:
    seed: int
    throws: int = 0

    def throw(self) -> Random:
        self.throws += 1
        return Random(f"{self.seed}/{self.throws}")
