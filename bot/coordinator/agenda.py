"""The one timer for all later work that is not a game's own."""

import heapq
import itertools
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

from bot.faults import log_fault
from bot.ports.timekeeper import Timekeeper, Timer

STARTS_PER_SECOND = 8
"""The most work that may start in a lane each second. Thousands of posts may be due at once."""
_LONGEST_SLEEP = 15 * 60
"""The longest sleep, in seconds, since a timer misses a reset clock or a sleeping laptop."""

Work = Callable[[], Awaitable[None]]


@dataclass(order=True, slots=True)
class _Entry:
    when: float
    order: int
    key: Hashable = field(compare=False)
    work: Work = field(compare=False)
    lane: str = field(compare=False)
    only_if: Callable[[], bool] | None = field(compare=False)


class Agenda:
    """Runs pieces of work at their times. Each has a key, and never overlaps with itself."""

    def __init__(self, time: Timekeeper) -> None:
        self._time, self._order = time, itertools.count()
        self._entries: dict[Hashable, _Entry] = {}
        self._heap: list[_Entry] = []
        self._running: set[Hashable] = set()
        self._blocked: dict[Hashable, _Entry] = {}
        """The entries that are due, but whose condition is false or whose last run is not over."""
        self._starts: defaultdict[str, deque[float]] = defaultdict(
            lambda: deque(maxlen=STARTS_PER_SECOND)
        )
        self._timer: Timer | None = None
        self._is_stopped = False

    def at(
        self,
        key: Hashable,
        when: float,
        work: Work,
        *,
        lane: str = "",
        only_if: Callable[[], bool] | None = None,
    ) -> None:
        """Set work to run at a time, in place of any that is waiting under that key.

        Work in one `lane` is spread out. If `only_if` is false, it waits for `try_blocked`.
        """
        self.cancel(key)
        self._entries[key] = entry = _Entry(when, next(self._order), key, work, lane, only_if)
        self._push(entry)

    def every(self, key: Hashable, seconds: float, work: Work, *, first: float = 0) -> None:
        """Run work `first` seconds from now, and then every so many `seconds`."""

        async def run_and_repeat() -> None:
            self.at(key, self._time.now() + seconds, run_and_repeat)
            await work()

        self.at(key, self._time.now() + first, run_and_repeat)

    def cancel(self, key: Hashable) -> None:
        self._entries.pop(key, None)
        self._blocked.pop(key, None)

    def is_running(self, key: Hashable) -> bool:
        return key in self._running

    def is_waiting(self, key: Hashable) -> bool:
        return key in self._entries

    def try_blocked(self) -> None:
        """Start the work that has been waiting for a condition, if it now holds."""
        blocked, self._blocked = self._blocked, {}
        for entry in blocked.values():
            self._push(entry)

    def stop(self) -> None:
        self._is_stopped = True
        if self._timer:
            self._timer.cancel()

    def _push(self, entry: _Entry) -> None:
        heapq.heappush(self._heap, entry)
        if self._heap[0] is entry or entry.when <= self._time.now():
            self._start_what_is_due()

    def _start_what_is_due(self) -> None:
        if self._is_stopped:
            return
        now = self._time.now()
        while self._heap and self._heap[0].when <= now:
            if self._entries.get((entry := heapq.heappop(self._heap)).key) is entry:
                self._start(entry, now)
        if self._timer:
            self._timer.cancel()
        if self._heap:
            when = min(self._heap[0].when, now + _LONGEST_SLEEP)
            self._timer = self._time.call_at(when, self._start_what_is_due)

    def _start(self, entry: _Entry, now: float) -> None:
        if entry.key in self._running or (entry.only_if and not entry.only_if()):
            self._blocked[entry.key] = entry
        elif entry.lane and (turn := self._take_turn(entry.lane, now)) > now:
            entry.when, entry.lane = turn, ""
            heapq.heappush(self._heap, entry)
        else:
            del self._entries[entry.key]
            self._running.add(entry.key)
            self._time.spawn(self._run(entry))

    def _take_turn(self, lane: str, now: float) -> float:
        starts = self._starts[lane]
        starts.append(max(now, starts[0] + 1) if len(starts) == STARTS_PER_SECOND else now)
        return starts[-1]

    async def _run(self, entry: _Entry) -> None:
        try:
            await entry.work()
        except Exception as error:
            log_fault("running work from the agenda", error)
        self._running.discard(entry.key)
        if following := self._blocked.pop(entry.key, None):
            self._push(following)
