"""Counts streaks of Dailies. A day counts once any of its puzzles is solved."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from bot.ports.club import DailyRecord

EVERYONE = ""
"""The player id of the whole community's record. That streak forgives no missed day."""
_WEEK = 7

IsNeeded = Callable[[int], bool]
"""A function that says whether missing a day counts against a streak."""


def _missed(record: DailyRecord, day: int, is_needed: IsNeeded) -> list[int]:
    """Return up to two days missed between the streak's last day and `day`. Two end a streak."""
    between = range(record.streak_day + 1, day)
    return list(islice(filter(is_needed, between), 2))


def streak_on(record: DailyRecord, day: int, is_needed: IsNeeded) -> int:
    """Return the length of the streak on `day`, which is not over and so is not yet missed.

    A player is forgiven a single missed day, at most once a week.
    """
    match _missed(record, day, is_needed):
        case []:
            return record.streak
        case [missed] if record.player != EVERYONE and missed - record.forgiven_day >= _WEEK:
            return record.streak
    return 0


def extended(record: DailyRecord, day: int, is_needed: IsNeeded) -> DailyRecord:
    if day <= record.streak_day:
        return record
    before, missed = streak_on(record, day, is_needed), _missed(record, day, is_needed)
    return replace(
        record,
        streak=before + 1,
        best_streak=max(record.best_streak, before + 1),
        streak_day=day,
        forgiven_day=next(iter(missed), record.forgiven_day) if before else 0,
    )
