"""Staying inside a rate limit."""

from bot.ports.timekeeper import Timekeeper


class Budget:
    """A token bucket: `burst` calls at once, then `rate` a second, served in the order asked.

    In any `s` seconds that makes at most `burst + rate * s`. It holds across restarts too, if each
    new process calls `drain`.
    """

    def __init__(self, time: Timekeeper, burst: int, rate: float) -> None:
        self._time, self._gap, self._refill = time, 1 / rate, burst / rate
        self._full_at = self._held_until = 0.0

    async def wait(self) -> None:
        self._full_at = max(self._full_at, self._time.now()) + self._gap
        turn = max(self._full_at - self._refill, self._held_until)
        if turn > self._time.now() + 1e-6:
            await self._time.sleep(turn - self._time.now())
        if self._held_until > turn:
            await self.wait()

    def note_answered(self) -> None:
        """Record that a call has just been answered, and space later calls from this moment.

        The platform counts a call when it arrives, which may be well after it was sent.
        """
        self._full_at = max(self._full_at, self._time.now() + self._gap)

    def has_left(self, share: float) -> bool:
        """Return True if more than `share` of the burst is unused, and no back-off is in force.

        With a share of 0, this says whether a call could be made without waiting.
        """
        now = self._time.now()
        used = self._full_at + self._gap - now
        return used <= (1 - share) * self._refill + 1e-6 and now >= self._held_until

    def drain(self, at: float) -> None:
        """Empty the budget, as if every call had been used at the time `at`."""
        self._full_at = max(self._full_at, at + self._refill)

    def hold(self, seconds: float) -> None:
        """Make everyone who shares this budget wait, because the platform has said to back off."""
        self._held_until = max(self._held_until, self._time.now() + seconds)
