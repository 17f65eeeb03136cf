"""A table's one timer."""

from collections.abc import Callable

from bot.ports.timekeeper import Timekeeper, Timer


class Alarm:
    """`ring` is given the time that was set, since a timer can fire a hair early by the clock."""

    __slots__ = ("_ring", "_time", "_timer", "due")

    def __init__(self, time: Timekeeper, ring: Callable[[float], None]) -> None:
        self._time, self._ring = time, ring
        self._timer: Timer | None = None
        self.due: float | None = None

    def set(self, due: float | None) -> None:
        if due != self.due:
            if self._timer:
                self._timer.cancel()
            self.due = due
            self._timer = None if due is None else self._time.call_at(due, self._fire)

    def _fire(self) -> None:
        due, self._timer, self.due = self.due or 0, None, None
        self._ring(due)
