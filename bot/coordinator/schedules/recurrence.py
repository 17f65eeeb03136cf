"""When a schedule comes round, in its own time zone."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.messages.refusal import Refusal, nearest
from bot.messages.text import listed, plain, quoted

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SEVERAL = {"daily": "0123456", "day": "0123456", "weekday": "01234", "weekend": "56"}
_TIME = re.compile(r"(\d{1,2})(?:[:.](\d\d))?(am|pm)?")


def next_time(days: str, at: str, zone: str, after: float) -> float:
    """A time that the clocks skip comes an hour late. One that they repeat comes once."""
    where = ZoneInfo(zone)
    today = datetime.fromtimestamp(after, where).date()
    dates = (today + timedelta(days=ahead) for ahead in range(9))
    times = (
        datetime.combine(d, time.fromisoformat(at), where)
        for d in dates
        if str(d.weekday()) in days
    )
    return next(moment.timestamp() for moment in times if moment.timestamp() > after)


def read_days(word: str) -> str:
    """Digits for "fri", "Fridays", "mon,thu", "weekdays" or "daily"; nothing for any other word."""
    days = ""
    for name in word.lower().split(","):
        stem = name.removesuffix("s")
        named = (str(n) for n, day in enumerate(DAYS) if len(stem) >= 3 and day.startswith(stem))
        if not (found := _SEVERAL.get(stem) or next(named, "")):
            return ""
        days += found
    return "".join(sorted(set(days)))


def read_time(word: str) -> str:
    """Reads "20:00", "20.00" or "8pm". A bare number could be either half of the day."""
    found = _TIME.fullmatch(word.lower()) if word.isascii() else None
    if not found or not (found[2] or found[3]):
        return ""
    hour, minute = int(found[1]), int(found[2] or 0)
    if minute > 59 or hour > 23 or (found[3] and not 1 <= hour <= 12):
        return ""
    return f"{hour % 12 + 12 * (found[3] == 'pm') if found[3] else hour:02}:{minute:02}"


@cache
def zones() -> dict[str, str]:
    """By full name and by city. Abbreviations such as EST are left out: they ignore summer time."""
    regions = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
    names = sorted(
        name for name in available_timezones() if name.startswith(tuple(f"{r}/" for r in regions))
    )
    cities = {name.rpartition("/")[2].lower(): name for name in reversed(names)}
    return {"utc": "UTC", **cities, **{name.lower(): name for name in names}}


def read_zone(word: str) -> str:
    if zone := zones().get(word.lower()):
        return zone
    guess = nearest(word, zones(), least=0.8)
    fix = f"Did you mean {zones()[guess]}?" if guess else "Name one such as Europe/London or UTC."
    raise Refusal("bad_zone", ("I do not know the time zone ", quoted(word, 40), f". {fix}"))


def spoken_days(days: str) -> str:
    if len(days) == len(DAYS):
        return "Every day"
    return plain(listed([f"{DAYS[int(day)].title()}s" for day in days]))
