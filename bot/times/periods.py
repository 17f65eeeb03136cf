"""When a community's weeks and seasons begin."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo


def period_start(period: str, now: float, zone: str | None = None) -> float:
    """Return the time at which the current week or season began, or 0 for all time.

    Weeks start on Monday and seasons on the 1st, at the community's midnight.
    """
    today = datetime.fromtimestamp(now, where := ZoneInfo(zone or "UTC")).date()
    starts = {"week": today - timedelta(days=today.weekday()), "season": today.replace(day=1)}
    return datetime.combine(starts[period], time(), where).timestamp() if period in starts else 0
