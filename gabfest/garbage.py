"""Pacing Python's garbage collector.

A full collection walks every live game, and no move is answered meanwhile. So the more games there
are, the longer it waits: a busy bot seldom pauses, and a quiet one stays small.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.ports.metrics import Metrics

_SHORTEST_WAIT, _LONGEST_WAIT, _GAMES_PER_WAIT = 10, 200, 6
"""The waits between full collections are counted in collections of the middle generation."""


def pace_collections(metrics: "Metrics") -> None:
    """Make full collections rarer as the number of live games grows."""

    def collecting(phase: str, info: dict[str, int]) -> None:
        if phase == "stop" and info["generation"]:
            games = sum(stats.live_games for stats in metrics.stats.values())
            wait = min(_LONGEST_WAIT, max(_SHORTEST_WAIT, games // _GAMES_PER_WAIT))
            gc.set_threshold(*gc.get_threshold()[:2], wait)

    gc.callbacks.append(collecting)


@contextmanager
def loading() -> Iterator[None]:
    """Collect no garbage during the block, and exempt all that it loads from later collections.

    Modules and decks live for ever. Walking them would slow the start, and be most of each pause.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
