"""An event loop whose clock jumps whenever nothing is left to do.

discord.py and slack-bolt sleep on the loop's own clock, which a `VirtualTimekeeper` cannot move.
"""

import asyncio
import selectors
import time
from contextlib import contextmanager
from unittest.mock import patch

import aiosqlite


class _Selector(selectors.DefaultSelector):
    now, in_threads = 0.0, 0

    def select(self, timeout=None):
        """Work in a thread takes no time. A loopback socket is ready once it is written to."""
        if self.in_threads or timeout is None:
            return super().select(0.001 if timeout != 0 else 0)
        ready = super().select(0)
        self.now += 0 if ready else timeout
        return ready


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__(selector := _Selector())
        self.clock = selector

    def time(self):
        return self.clock.now

    def waiting_for_a_thread(self, work):
        def done(_):
            self.clock.in_threads -= 1

        self.clock.in_threads += 1
        (future := asyncio.ensure_future(work)).add_done_callback(done)
        return future

    def run_in_executor(self, *arguments):
        return self.waiting_for_a_thread(super().run_in_executor(*arguments))


@contextmanager
def jumping_time():
    """Yields a runner, under which `time.time` jumps too."""
    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        loop, began = runner.get_loop(), time.time()

        def counted(name):
            real = getattr(aiosqlite.Connection, name)
            return patch.object(
                aiosqlite.Connection, name, lambda *a, **k: loop.waiting_for_a_thread(real(*a, **k))
            )

        with (
            patch("time.time", lambda: began + loop.time()),
            counted("_execute"),
            counted("_connect"),
            counted("close"),
        ):
            try:
                yield runner
            finally:
                loop.clock.in_threads += 1  # Or hours would pass while the runner closes.
