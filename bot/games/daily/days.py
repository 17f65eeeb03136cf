"""Converts between dates and Daily numbers, and finds each day's puzzles."""

from datetime import date, timedelta
from typing import cast

from bot.clocks import local_time
from bot.games.soundalikes.deck import PUZZLES
from bot.packs.puzzle_card import PuzzleCard

PUZZLES_A_DAY = 3
_DAY_ZERO = date(2025, 12, 31)
_DAYS_IN_PACK = 366
PAST_MIDNIGHT = 15 * 60
"""How many seconds a day's buttons keep working after midnight, unless its answers are shown."""
_MOST_SECONDS_BEHIND_UTC = 12 * 3600


def number_of(day: date) -> int:
    return (day - _DAY_ZERO).days


def date_of(number: int) -> date:
    return _DAY_ZERO + timedelta(number)


def number_at(now: float, zone: str | None) -> int:
    return number_of(local_time(now, zone).date())


def puzzles_of(number: int) -> tuple[PuzzleCard, ...]:
    """Return the three puzzles of the Daily with this number, from easy to hard.

    The pack lists three rows for each day, so correcting a row changes no other day.
    """
    first = (number - 1) % _DAYS_IN_PACK * PUZZLES_A_DAY
    pack = cast("tuple[PuzzleCard, ...]", PUZZLES.reserved_packs["daily"])
    return pack[first : first + PUZZLES_A_DAY]


def earliest_open_day(now: float) -> int:
    """Return the oldest Daily that can still be played anywhere on Earth."""
    return number_at(now - _MOST_SECONDS_BEHIND_UTC - PAST_MIDNIGHT, "UTC")
