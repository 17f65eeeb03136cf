"""Works out when a schedule is next due, in its own time zone.

A schedule's days are stored in one of these formats, with Monday as 0:
  "04"          Mondays and Fridays
  "4/1"         every other Friday, in the weeks whose number is odd
  "0#1", "0#-1" the first, or the last, Monday of the month
  "2026-12-31"  once
"""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.messages.text import listed, plain

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_LONGEST_GAP = 40
_WEEK = timedelta(days=7)


def is_once(days: str) -> bool:
    return days[4:5] == "-" and "#" not in days


def every_other(weekdays: str, first: date) -> str:
    return f"{weekdays}/{(first.toordinal() - 1) // 7 % 2}"


def _falls_on(days: str, day: date) -> bool:
    weekdays, _, place = days.partition("/")[0].partition("#")
    if str(day.weekday()) not in weekdays:
        return False
    if "/" in days:
        return days == every_other(weekdays, day)
    if place == "-1":
        return (day + _WEEK).month != day.month
    return not place or (day.day + 6) // 7 == int(place)


def next_time(days: str, at: str, zone: str, after: float) -> float | None:
    """Return the schedule's first timestamp later than `after`, or None if there is none.

    When the clocks change, a skipped time comes an hour late and a repeated time comes once.
    """
    where = ZoneInfo(zone)
    today = datetime.fromtimestamp(after, where).date()
    ahead = (today + timedelta(days=number) for number in range(_LONGEST_GAP))
    dates = (
        [date.fromisoformat(days)] if is_once(days) else (d for d in ahead if _falls_on(days, d))
    )
    times = (datetime.combine(day, time.fromisoformat(at), where).timestamp() for day in dates)
    return next((moment for moment in times if moment > after), None)


def spoken_days(days: str) -> str:
    if is_once(days):
        day = date.fromisoformat(days)
        return f"Once, on {day:%A} {day.day} {day:%B}"
    weekdays, _, place = days.partition("/")[0].partition("#")
    names = [DAYS[int(day)].title() for day in weekdays]
    if place:
        which = next(name for name, number in PLACES.items() if number == int(place))
        return f"The {which} {plain(listed(names))} of the month"
    if "/" in days:
        return f"Every other {plain(listed(names))}"
    return "Every day" if len(names) == len(DAYS) else plain(listed([f"{n}s" for n in names]))


def typed_days(days: str) -> str:
    """Return a schedule's stored days as text that could be typed into a command again."""
    return days if is_once(days) else spoken_days(days).lower()


def only_weekday(days: str) -> int | None:
    """Return the day of the week of a recurring schedule that has just one, or else None."""
    return int(days[0]) if not is_once(days) and not days[1:2].isdecimal() else None


def on_weekday(days: str, weekday: int) -> str:
    """Return a schedule's days with its only day of the week replaced."""
    return f"{weekday}{days[1:]}"
