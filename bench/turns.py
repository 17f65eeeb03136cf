"""Two processes take short turns, so that a busy spell on the machine falls on both alike."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

_TURNS = 20


def turns():
    """In a worker: one for each turn that it is given."""
    print("ready", flush=True)
    return sys.stdin


@contextmanager
def timed(moves):
    began = time.process_time()
    yield
    print(1e6 * (time.process_time() - began) / moves, flush=True)


def mean_microseconds(commands, env):
    """Each worker's processor time for a move, over all its turns but the first."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        workers = [stack.enter_context(subprocess.Popen(c, env=env, **pipes)) for c in commands]
        assert all(worker.stdout.readline() for worker in workers)
        costs = [[_take_turn(worker) for worker in workers] for _ in range(1 + _TURNS)][1:]
    assert not any(worker.returncode for worker in workers)
    return [sum(own) / _TURNS for own in zip(*costs, strict=True)]


def _take_turn(worker):
    print(file=worker.stdin, flush=True)
    return float(worker.stdout.readline())
