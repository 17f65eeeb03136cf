"""Saying a schedule's days and time, both to be read and to be typed again."""

from collections.abc import Iterable
from datetime import date

from bot.messages.text import listed, plain
from bot.times.recurrence import DAYS, EVERY_DAY, WORKDAYS, Days

_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
_UNITS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month"}


def _joined(parts: Iterable[str]) -> str:
    return plain(listed(list(parts), most=31))


def _nth(number: int) -> str:
    if number == -1:
        return "last day"
    ending = "th" if 10 <= number <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def spoken_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def _spoken_rule(days: Days) -> str:
    names, unit = [DAYS[day].title() for day in days.weekdays], _UNITS[days.unit]
    if unit == "month":
        places = _joined(_PLACES[one] for one in days.places or days.workday_places)
        which = _joined(map(_nth, days.month_days)) or f"{places} {_joined(names) or 'weekday'}"
        return f"The {which} of {'the month' if days.every == 1 else f'every {days.every} months'}"
    if unit == "day":
        return "Every other day" if days.every == 2 else f"Every {days.every} days"
    if days.every > 1:
        return f"Every {'other' if days.every == 2 else f'{days.every} weeks on'} {_joined(names)}"
    usual = {EVERY_DAY: "Every day", WORKDAYS: "Weekdays"}
    return usual.get(days.weekdays) or _joined(f"{one}s" for one in names)


def spoken_days(stored: str) -> str:
    days = Days.read(stored)
    if days.dates:
        return f"{'On' if days.dates[1:] else 'Once, on'} {_joined(map(spoken_date, days.dates))}"
    return _spoken_rule(days) + (f" until {spoken_date(days.until)}" if days.until else "")


def spoken_clock(at: str) -> str:
    hour = int(at[:2])
    return at if hour < 24 else f"{hour - 24:02}{at[2:]} the next morning"


def twelve_hour(at: str) -> str:
    """Write a time with am or pm, so that it has only one reading."""
    hour = int(at[:2]) % 24
    return f"{hour % 12 or 12}{at[2:]}{'am' if hour < 12 else 'pm'}"


def typed_days(stored: str) -> str:
    """Write days as a phrase with only one reading. It leaves out when the rule starts."""
    days = Days.read(stored)
    if days.dates:
        return " and ".join(day.isoformat() for day in days.dates)
    return _spoken_rule(days).lower() + (f" until {days.until}" if days.until else "")


def typed_clock(at: str) -> str:
    if at == "00:00":
        return at
    return twelve_hour(at) if at < "24" else f"at night {twelve_hour(at)}"
