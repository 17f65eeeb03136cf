"""Time, timers and background work: real, or virtual for simulations and tests."""

import asyncio
import heapq
import itertools
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.faults import log_fault


class Timer(Protocol):
    def cancel(self) -> None: ...


class Timekeeper:
    """The real clock, with its timers and the background tasks that it has started."""

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self._tasks: set[asyncio.Task[None]] = set()

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def wait_for(self, task: asyncio.Future[Any], seconds: float) -> None:
        """Wait until a task is done or the time is up, and leave it running."""
        await asyncio.wait([task], timeout=seconds)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        return self._track(asyncio.create_task(work))

    def wait_for_this_task(self) -> None:
        """Count a task that a library started as background work, so that it may finish."""
        if task := asyncio.current_task():
            self._track(task)

    def _track(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_fault("working in the background", error)

    async def quiet(self, seconds: float = 2) -> None:
        """Wait for background work to finish, for at most `seconds`."""
        deadline = time.monotonic() + seconds
        while self._tasks and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(self._tasks, timeout=left)

    async def wind_down(self, seconds: float) -> None:
        """Give background work this long to finish, then cancel the rest."""
        await self.quiet(seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


@dataclass(order=True)
class _VirtualTimer:
    when: float
    order: int
    callback: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None


class VirtualTimekeeper(Timekeeper):
    """A simulated clock that moves only when told to, and only once all background work waits."""

    def __init__(self, start: float) -> None:
        super().__init__(lambda: self._now)
        self._now = start
        self._timers: list[_VirtualTimer] = []
        self._order = itertools.count()
        self._asleep: set[asyncio.Task[Any] | None] = set()
        self._task_changed = asyncio.Event()

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        timer = _VirtualTimer(max(when, self._now), next(self._order), callback)
        heapq.heappush(self._timers, timer)
        return timer

    async def sleep(self, seconds: float) -> None:
        await self.wait_for(asyncio.get_running_loop().create_future(), seconds)

    async def wait_for(self, task: asyncio.Future[Any], seconds: float) -> None:
        if task.done():
            return
        sleeper, woken = asyncio.current_task(), asyncio.Event()

        def wake(*_: object) -> None:
            timer.cancel()
            task.remove_done_callback(wake)
            self._asleep.discard(sleeper)
            woken.set()

        timer = self.call_at(self._now + seconds, wake)
        task.add_done_callback(wake)
        self._asleep.add(sleeper)
        self._task_changed.set()
        await woken.wait()

    def _finished(self, task: asyncio.Task[None]) -> None:
        super()._finished(task)
        self._task_changed.set()

    async def settle(self) -> None:
        """Wait until every background task has finished or is asleep."""
        while self._tasks - self._asleep:
            self._task_changed.clear()
            await self._task_changed.wait()

    async def step(self, until: float = float("inf")) -> bool:
        """Run the next timer that is due by `until`, and return False if there is none."""
        await self.settle()
        while self._timers and self._timers[0].when <= until:
            timer = heapq.heappop(self._timers)
            if timer.callback:
                self._now = timer.when
                timer.callback()
                await self.settle()
                return True
        return False

    async def advance(self, seconds: float) -> None:
        until = self._now + seconds
        while await self.step(until):
            pass
        self._now = until
