"""Staying inside a rate limit."""

from collections import deque

from bot.ports.timekeeper import Timekeeper


class Budget:
    """At most `calls` in any `seconds`. Callers are served in the order that they ask."""

    def __init__(self, time: Timekeeper, calls: int, seconds: float) -> None:
        self._time, self._seconds = time, seconds
        self._turns: deque[float] = deque(maxlen=calls)
        self._held_until = 0.0

    async def wait(self) -> None:
        turn = max(self._time.now(), self._held_until)
        if len(self._turns) == self._turns.maxlen:
            turn = max(turn, self._turns[0] + self._seconds)
        self._turns.append(turn)
        if turn > self._time.now():
            await self._time.sleep(turn - self._time.now())
        if self._held_until > turn:
            await self.wait()

    @property
    def is_half_free(self) -> bool:
        now = self._time.now()
        recent = sum(turn > now - self._seconds for turn in self._turns)
        return 2 * recent < (self._turns.maxlen or 0) and now >= self._held_until

    def hold(self, seconds: float) -> None:
        """The platform has said to back off, which goes for everyone who shares this budget."""
        self._held_until = max(self._held_until, self._time.now() + seconds)
