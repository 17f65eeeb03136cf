"""When a community's weeks and seasons begin."""

from datetime import timedelta

from bot.clocks import local_time, moment_of


def period_start(period: str, now: float, zone: str | None = None) -> float:
    """Return the time at which the current week or season began, or 0 for all time.

    Weeks start on Monday and seasons on the 1st, at the community's midnight.
    """
    today = local_time(now, zone).date()
    starts = {"week": today - timedelta(days=today.weekday()), "season": today.replace(day=1)}
    return moment_of(starts[period], "00:00", zone) if period in starts else 0
