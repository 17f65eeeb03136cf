"""Pacing Python's garbage collector.

A full collection walks every live game, and no move is answered meanwhile. So the longer one takes,
the longer the wait for the next: a busy bot seldom pauses, and a quiet one stays small.
"""

import gc
import time

_OLDEST = 2
_SHORTEST_WAIT = 10
_WAIT_FOR_A_SECOND = 600
"""Waits are counted in collections of the generation below."""


def pace_collections() -> None:
    began = 0.0

    def collecting(phase: str, info: dict[str, int]) -> None:
        nonlocal began
        if info["generation"] == _OLDEST and phase == "start":
            began = time.thread_time()
        elif info["generation"] == _OLDEST:
            wait = max(_SHORTEST_WAIT, round((time.thread_time() - began) * _WAIT_FOR_A_SECOND))
            gc.set_threshold(*gc.get_threshold()[:_OLDEST], wait)

    gc.callbacks.append(collecting)
