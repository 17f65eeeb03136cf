"""The options of the smaller games that use Court's deck.

They share Court's trial options, and each game's own rules fix the rest.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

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


class PlainOptions(EntryOptions):
    fixed: ClassVar[Mapping[str, Any]] = PLAIN
