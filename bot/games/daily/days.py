"""Which Daily it is, and its puzzles."""

from datetime import date, datetime, timedelta
from typing import cast
from zoneinfo import ZoneInfo

from bot.games.soundalikes.deck import PUZZLES
from bot.packs.puzzle_card import PuzzleCard

PUZZLES_A_DAY = 3
_DAY_ZERO = date(2025, 12, 31)
_CYCLE = 366
PAST_MIDNIGHT = 15 * 60
"""The seconds for which a day's buttons work after it has ended, unless its answers are shown."""
_LATEST_ZONE = 12 * 3600


def number_of(day: date) -> int:
    return (day - _DAY_ZERO).days


def date_of(number: int) -> date:
    return _DAY_ZERO + timedelta(number)


def number_at(now: float, zone: str | None) -> int:
    return number_of(datetime.fromtimestamp(now, ZoneInfo(zone or "UTC")).date())


def is_weekday(number: int) -> bool:
    return date_of(number).weekday() < 5


def puzzles_of(number: int) -> tuple[PuzzleCard, ...]:
    """The pack is in threes, each easy to hard, so mending a row changes no other day."""
    first = (number - 1) % _CYCLE * PUZZLES_A_DAY
    pack = cast("tuple[PuzzleCard, ...]", PUZZLES.reserved_packs["daily"])
    return pack[first : first + PUZZLES_A_DAY]


def earliest_open_day(now: float) -> int:
    """Return the oldest Daily that can still be played anywhere on Earth."""
    return number_at(now - _LATEST_ZONE - PAST_MIDNIGHT, "UTC")
