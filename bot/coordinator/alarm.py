"""A table's timer, which is set to one time at most."""

from collections.abc import Callable
from typing import Generic, TypeVar

from bot.ports.timekeeper import Timekeeper, Timer

R = TypeVar("R")


class Alarm(Generic[R]):
    """A timer that holds one time and one reason, and calls `ring` with both when it is due."""

    __slots__ = ("_ring", "_setting", "_time", "_timer")

    def __init__(self, time: Timekeeper, ring: Callable[[float, R], None]) -> None:
        self._time, self._ring = time, ring
        self._timer: Timer | None = None
        self._setting: tuple[float, R] | None = None

    def set(self, setting: tuple[float, R] | None) -> None:
        if setting != self._setting:
            if self._timer:
                self._timer.cancel()
            self._setting = setting
            self._timer = self._time.call_at(setting[0], self._fire) if setting else None

    def _fire(self) -> None:
        setting, self._setting = self._setting, None
        assert setting is not None
        self._ring(*setting)
