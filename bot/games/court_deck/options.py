"""The options of the smaller games that use Court's deck.

They share Court's trial options, and each game's own rules fix the rest.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.engine.options import presets_with
from bot.games.entries.options import EntryOptions

PLAIN: Mapping[str, Any] = {
    "target": None,
    "teams": 0,
    "pace": "live",
    "authors": "named",
    "favourites": False,
    "favourite_ties": "all",
    "penalty": False,
    "crowds": False,
    "flags": False,
}
ONE_DEAL: Mapping[str, Any] = {"rounds": 1, "minutes": None}
NO_TRIALS: Mapping[str, Any] = {
    "objections": "off",
    "votes": "open",
    "offer_down": True,
    "thumbs_to_reject": 2,
    "trials": "together",
    "defence": 30,
    "move_on": False,
}


def lasting(rounds: int, *, at_work: int | None = None, **more: Any) -> dict[str, dict[str, Any]]:
    usual = {"rounds": rounds, **more}
    return presets_with(
        EntryOptions, classic=usual, party=usual, work=usual | {"rounds": at_work or rounds}
    )


class PlainOptions(EntryOptions):
    fixed: ClassVar[Mapping[str, Any]] = PLAIN
