"""Schedules' days as iCalendar rules, in place of forms such as "04", "4/1" and "0#-1"."""

from datetime import UTC, date, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


def _as_a_rule(days: str, next_at: float) -> str:
    if days[4:5] == "-" and "#" not in days:
        return f"RDATE:{date.fromisoformat(days):%Y%m%d}T000000"
    weekdays, _, parity = days.partition("/")
    weekdays, _, place = weekdays.partition("#")
    by_day = "BYDAY=" + ",".join(place + _CODES[int(day)] for day in weekdays)
    if not parity:
        return f"RRULE:FREQ={'MONTHLY' if place else 'WEEKLY'};{by_day}"
    # It fell in the odd or the even weeks, counted from the first Monday of the calendar.
    week = (datetime.fromtimestamp(next_at, UTC).date() - date.min).days // 7 - 2
    monday = date.min + timedelta(weeks=week - (week + int(parity)) % 2)
    return f"DTSTART:{monday:%Y%m%d}T000000\nRRULE:FREQ=WEEKLY;INTERVAL=2;{by_day}"


def upgrade() -> None:
    connection = op.get_bind()
    for row in connection.execute(sa.text("SELECT id, days, next_at FROM schedules")).all():
        connection.execute(
            sa.text("UPDATE schedules SET days = :days WHERE id = :id"),
            {"id": row.id, "days": _as_a_rule(row.days, row.next_at)},
        )
