"""Reading the clock in a time zone."""

from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo


def clock_of(zone: str | None) -> tzinfo:
    """Return a stored zone: a name in the tz database, an offset such as UTC+09:30, or else UTC."""
    if zone and zone.startswith(("UTC+", "UTC-")):
        return datetime.strptime(zone, "UTC%z").tzinfo or ZoneInfo("UTC")
    return ZoneInfo(zone or "UTC")


def local_time(moment: float, zone: str | None) -> datetime:
    return datetime.fromtimestamp(moment, clock_of(zone))


def moment_of(day: date, at: str, zone: str | None) -> float:
    """Return the timestamp of a time such as "20:00" on a day. "25:00" is 1am in that day's night.

    When the clocks change, a skipped time comes an hour late and a repeated time comes once.
    """
    days, hour = divmod(int(at[:2]), 24)
    return datetime.combine(
        day + timedelta(days), time(hour, int(at[3:])), clock_of(zone)
    ).timestamp()
