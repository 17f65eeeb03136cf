"""An event loop whose clock jumps whenever nothing is left to do.

discord.py and slack-bolt sleep on the loop's own clock, which a `VirtualTimekeeper` cannot move.
"""

import asyncio
import selectors
import time
from contextlib import contextmanager
from unittest.mock import patch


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

    def run_in_executor(self, *arguments):
        def done(_):
            self.clock.in_threads -= 1

        self.clock.in_threads += 1
        (future := super().run_in_executor(*arguments)).add_done_callback(done)
        return future


@contextmanager
def jumping_time():
    """Yields a runner, under which `time.time` jumps too."""
    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        loop, began = runner.get_loop(), time.time()
        with patch("time.time", lambda: began + loop.time()):
            try:
                yield runner
            finally:
                loop.clock.in_threads += 1  # Or hours would pass while the runner closes.
