"""Turning a platform's times into this machine's."""

from collections import deque

_CLOSE_ENOUGH = 1


class PlatformClock:
    """Converts a platform's timestamps to this machine's clock.

    A press is seldom delayed, so the quickest recent one shows how far the two clocks differ.
    """

    def __init__(self) -> None:
        self._lags: deque[float] = deque(maxlen=50)

    def saw_press(self, sent_at: float | None, now: float) -> None:
        if sent_at is not None:
            self._lags.append(now - sent_at)

    def local(self, sent_at: float | None) -> float | None:
        if sent_at is None or abs(offset := min(self._lags, default=0)) < _CLOSE_ENOUGH:
            return sent_at
        return sent_at + offset
