"""Notices and jobs in place of appointments, and what is needed to take down every quote."""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_FOREVER, _WEEK = 1e12, 7 * 24 * 3600
_KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_TEXTS = "channel thread channel_name kind facts person requested_by nonce message digest"
_TIMES = "due_at expires_at keep_until tried_at posted_at"
_NOTICE = {
    **dict.fromkeys(_TEXTS.split(), ""),
    **dict.fromkeys(_TIMES.split(), 0),
} | {"kind": "Posted", "facts": "{}", "revision": 0, "is_live": False, "is_pending": False}
Row = dict[str, Any]


def _create(table: str, primary: str, text: str, **typed: Any) -> sa.Table:
    types = dict.fromkeys(f"{primary} {text}".split(), sa.Text) | typed
    columns = (sa.Column(name, kind, nullable=False) for name, kind in types.items())
    return op.create_table(table, *columns, sa.PrimaryKeyConstraint(*primary.split()))


def _rows(table: str) -> list[Row]:
    found = op.get_bind().execute(sa.text(f"SELECT * FROM {table}"))
    return [dict(row) for row in found.mappings()]


def _live(kind: str, message: str, **facts: object) -> Row:
    """Describe a message that is up already, and that is to be edited when its facts change."""
    return {"kind": kind, "facts": json.dumps(facts), "message": message, "is_live": True}


def _notices_of(appointment: Row) -> Iterator[Row]:
    """Yield a notice for everything that an appointment had posted, so that none is repeated."""
    row = {name: appointment[name] for name in ("community", "channel", "thread", "channel_name")}
    row["keep_until"] = appointment["due_at"] + _WEEK
    if appointment["kind"] != "occasion":
        if appointment["note"]:
            yield {**row, "key": f"{appointment['kind']}/{appointment['note']}"}
        return
    occasion, schedule = json.loads(appointment["note"]), appointment["subject"]
    start = occasion["start"]
    if occasion["invitation"]:
        invitation = _live("Invitation", occasion["invitation"], schedule=schedule, start=start)
        yield {**row, "key": f"invitation/{schedule}/{start:.0f}", **invitation}
    if occasion["reminded_up_to"] is not None:
        yield {**row, "key": f"call/{schedule}/{start:.0f}/0"}


def _convert_appointments(notices: sa.Table, jobs: sa.Table) -> None:
    appointments = _rows("appointments")
    posted = [notice for appointment in appointments for notice in _notices_of(appointment)]
    due = {(a["community"], a["kind"]): a["due_at"] for a in appointments if not a["subject"]}
    for schedule in _rows("schedules"):
        due |= {(schedule["community"], job): 0 for job in ("schedules", "reminders", "open-dms")}
    for row in _rows("settings"):
        community, settings = row["community"], json.loads(row["settings"])
        home = {"community": community, "channel": settings.get("home")}
        if settings.get("plans"):
            card = _live("PlansCard", settings["plans"]) | {"is_pending": True}
            posted.append(
                {**home, "key": f"plans/{home['channel']}", "keep_until": _FOREVER} | card
            )
        if settings.get("daily") and (community, "daily") not in due:  # The Daily is resting.
            due[community, "daily"] = 0
            posted.append({**home, "key": "daily-rest", "keep_until": _FOREVER})
    op.bulk_insert(notices, [_NOTICE | notice for notice in posted])
    op.bulk_insert(jobs, [{"community": c, "name": n, "due_at": at} for (c, n), at in due.items()])
    op.drop_table("appointments")


def upgrade() -> None:
    typed = dict.fromkeys(_TIMES.split(), sa.Double) | {"key": _KEY, "revision": sa.Integer}
    notices = _create(
        "notices", "community key", _TEXTS, is_live=sa.Boolean, is_pending=sa.Boolean, **typed
    )
    op.create_index("notices_pending", "notices", ["is_pending"])
    op.create_index("notices_live", "notices", ["community", "is_live"])
    _create("notice_subjects", "community key subject", "", key=_KEY)
    op.create_index("notices_by_subject", "notice_subjects", ["subject"])
    _convert_appointments(notices, _create("jobs", "community name", "", due_at=sa.Double))

    op.add_column("sightings", sa.Column("author", sa.Text, nullable=False, server_default=""))
    op.create_index("sightings_by_author", "sightings", ["author"])
    _create("named_in", "game message", "community channel thread players")
    _create("pictures", "community channel message file", "")
    op.execute(
        "INSERT INTO pictures (community, channel, message, file) SELECT DISTINCT "
        "community, channel, message, '' FROM sightings WHERE substr(community, 1, 6) = 'slack:'"
    )

    _create("daily_spent", "platform player day", "", day=sa.Integer)
    op.drop_index("daily_results_by_player", "daily_results")
    op.create_index("daily_results_by_player", "daily_results", ["player", "day"])
    op.create_index("daily_records_by_player", "daily_records", ["player"])
