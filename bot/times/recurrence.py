"""The days on which a schedule falls, stored as an iCalendar rule, and its next starts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Self

from bot.clocks import local_time, moment_of

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY, WORKDAYS = tuple(range(7)), tuple(range(5))
_CODES = tuple(day[:2].upper() for day in DAYS)


def _written(days: tuple[date, ...]) -> str:
    return ",".join(f"{day:%Y%m%d}T000000" for day in days)


def _dates_in(text: str) -> tuple[date, ...]:
    return tuple(date.fromisoformat(one[:8]) for one in text.split(",") if one)


def _numbers_in(text: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(map(int, re.findall(r"-?\d+", text))))


@dataclass(frozen=True, slots=True)
class Days:
    """Some single `dates`, or else a rule that repeats `every` so many of a `unit`.

    `str` gives the stored form, and `read` takes it back.
    """

    dates: tuple[date, ...] = ()
    unit: str = "WEEKLY"
    """DAILY, WEEKLY or MONTHLY."""
    every: int = 1
    weekdays: tuple[int, ...] = ()
    """The days of the week, with Monday as 0."""
    places: tuple[int, ...] = ()
    """Which of each weekday in the month, such as 1 for the first and -1 for the last."""
    workday_places: tuple[int, ...] = ()
    """Which working days of the month, counted in the same way."""
    month_days: tuple[int, ...] = ()
    start: date | None = None
    """The day from which the rule applies, and from which `every` counts."""
    until: date | None = None
    skipped: tuple[date, ...] = ()

    def __str__(self) -> str:
        weekdays = (
            f"{place}{_CODES[day]}" for place in self.places or ("",) for day in self.weekdays
        )
        parts = {
            "FREQ": self.unit,
            "INTERVAL": str(self.every) if self.every > 1 else "",
            "BYDAY": ",".join(_CODES[:5] if self.workday_places else weekdays),
            "BYSETPOS": ",".join(map(str, self.workday_places)),
            "BYMONTHDAY": ",".join(map(str, self.month_days)),
            "UNTIL": _written((self.until,)) if self.until else "",
        }
        rows = {
            "DTSTART": _written((self.start,)) if self.start else "",
            "RDATE": _written(self.dates),
            "RRULE": "" if self.dates else ";".join(f"{k}={v}" for k, v in parts.items() if v),
            "EXDATE": _written(self.skipped),
        }
        return "\n".join(f"{name}:{value}" for name, value in rows.items() if value)

    @classmethod
    def read(cls, stored: str) -> Self:
        parts = dict(re.findall(r"(\w+)[:=]([^;\n]*)", stored.replace("RRULE:", "")))
        by_day, workday_places = parts.get("BYDAY", ""), _numbers_in(parts.get("BYSETPOS", ""))
        return cls(
            _dates_in(parts.get("RDATE", "")),
            parts.get("FREQ", "WEEKLY"),
            int(parts.get("INTERVAL", 1)),
            () if workday_places else tuple(day for day in EVERY_DAY if _CODES[day] in by_day),
            _numbers_in(by_day),
            workday_places,
            _numbers_in(parts.get("BYMONTHDAY", "")),
            next(iter(_dates_in(parts.get("DTSTART", ""))), None),
            next(iter(_dates_in(parts.get("UNTIL", ""))), None),
            _dates_in(parts.get("EXDATE", "")),
        )

    @property
    def pattern(self) -> Self:
        """The rule without its start and its skipped days, as people would describe it."""
        return replace(self, start=None, skipped=())

    @property
    def only_weekday(self) -> int | None:
        return self.weekdays[0] if len(self.weekdays) == 1 else None

    def on_weekday(self, weekday: int) -> Self:
        """Return the rule on another day of the same weeks. A week that was skipped stays so."""
        shift = timedelta(weekday - self.weekdays[0])
        start = self.start and self.start - timedelta(self.start.weekday())
        skipped = tuple(day + shift for day in self.skipped)
        return replace(self, weekdays=(weekday,), start=start, skipped=skipped)

    def from_day(self, first: date) -> Iterator[date]:
        """Yield the days on or after `first`, in order."""
        from dateutil.rrule import rrulestr  # Imported late: many runs schedule nothing.

        midnight = datetime.combine(first, time())
        rule = rrulestr(str(self), dtstart=midnight, forceset=True)
        return (one.date() for one in rule.xafter(midnight, inc=True))


def starts_after(days: str, at: str, zone: str | None, after: float) -> Iterator[float]:
    """Yield a schedule's starts that are later than `after`."""
    yesterday = local_time(after, zone).date() - timedelta(1)
    starts = (moment_of(day, at, zone) for day in Days.read(days).from_day(yesterday))
    return (start for start in starts if start > after)


@lru_cache(maxsize=1024)
def next_time(days: str, at: str, zone: str | None, after: float) -> float | None:
    return next(starts_after(days, at, zone, after), None)


def day_of(start: float, at: str, zone: str) -> date:
    """Return the day that a start belongs to. A start after midnight may count as the eve's."""
    return local_time(start, zone).date() - timedelta(int(at[:2]) // 24)


def is_once(days: str) -> bool:
    return len(Days.read(days).dates) == 1


def once_on(day: date) -> str:
    return str(Days(dates=(day,)))


def weekly_on(*weekdays: int) -> str:
    return str(Days(weekdays=weekdays))
