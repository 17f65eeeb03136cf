"""Pacing Python's garbage collector.

A full collection walks every live game, and no move is answered meanwhile. So the more games there
are, the longer it waits: a busy bot seldom pauses, and a quiet one stays small.
"""

import gc

from bot.ports.metrics import Metrics

_SHORTEST_WAIT, _LONGEST_WAIT, _GAMES_PER_WAIT = 10, 200, 6
"""The waits between full collections are counted in collections of the middle generation."""


def pace_collections(metrics: Metrics) -> None:
    """Make full collections rarer as the number of live games grows."""

    def collecting(phase: str, info: dict[str, int]) -> None:
        if phase == "stop" and info["generation"]:
            games = sum(stats.live_games for stats in metrics.stats.values())
            wait = min(_LONGEST_WAIT, max(_SHORTEST_WAIT, games // _GAMES_PER_WAIT))
            gc.set_threshold(*gc.get_threshold()[:2], wait)

    gc.callbacks.append(collecting)


def skip_what_is_loaded() -> None:
    """Exempt everything loaded so far from garbage collection.

    The modules and decks live for ever, and walking them would be most of each pause.
    """
    gc.freeze()
