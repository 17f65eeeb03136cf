"""Brings a saved game's JSON up to today's format.

A save holds its format number under `save_format`. One without that key has format 0. To rename,
move or reinterpret a saved field, add a function to the end of `_UPGRADES`, and never change one
that has been released. Each takes the game's name and its state, and returns the new state.
"""

from collections.abc import Callable
from typing import Any

State = dict[str, Any]


def _count_hint_times(game: str, state: State) -> State:
    """Record that a race's puzzle which shows hints has had its first hint time."""
    if game == "race":
        for puzzle in state["puzzles"]:
            if puzzle["hints"] and not puzzle.get("hint_times"):
                puzzle["hint_times"] = 1
    return state


_UPGRADES: tuple[Callable[[str, State], State], ...] = (_count_hint_times,)
FORMAT = len(_UPGRADES)


def upgraded(game: str, state: State) -> State | None:
    """Return the state in today's format, or None if a newer version of Gabfest saved it."""
    saved_as = state.get("save_format", 0)
    if saved_as > FORMAT:
        return None
    for upgrade in _UPGRADES[saved_as:]:
        state = upgrade(game, state)
    return state | {"save_format": FORMAT}
