"""Schedules that can be moved and paused, voided games, the weekly limit, and seasons' ends."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def _create(table: str, key: str, text: str, **typed: Any) -> None:
    types = dict.fromkeys(f"{key} {text}".split(), sa.Text) | typed
    columns = (sa.Column(name, kind, nullable=False) for name, kind in types.items())
    op.create_table(table, *columns, sa.PrimaryKeyConstraint(*key.split()))


def _give_the_daily_its_own_days_and_channel() -> None:
    connection = op.get_bind()
    for community, stored in connection.execute(
        sa.text("SELECT community, settings FROM settings")
    ).all():
        if daily := (settings := json.loads(stored)).get("daily"):
            daily["days"] = "01234" if daily.pop("weekdays") else "0123456"
            daily["channel"] = settings.get("home") or ""
            connection.execute(
                sa.text("UPDATE settings SET settings = :settings WHERE community = :community"),
                {"community": community, "settings": json.dumps(settings, separators=(",", ":"))},
            )


def _plan_the_end_of_each_season() -> None:
    connection = op.get_bind()
    last_games = sa.text("SELECT community, max(finished_at) FROM placings GROUP BY community")
    for community, last in connection.execute(last_games).all():
        day = datetime.fromtimestamp(last, UTC).replace(day=28) + timedelta(days=4)
        connection.execute(
            sa.text("INSERT INTO jobs (community, name, due_at) VALUES (:where, 'seasons', :at)"),
            {
                "where": community,
                "at": datetime(day.year, day.month, 1, 12, tzinfo=UTC).timestamp(),
            },
        )


def upgrade() -> None:
    for name, kind, default in (
        ("moved_from", sa.Double(), sa.text("0")),
        ("is_paused", sa.Boolean(), sa.false()),
        ("remind_before", sa.Integer(), sa.text("300")),
        ("revision", sa.Integer(), sa.text("0")),
    ):
        op.add_column("schedules", sa.Column(name, kind, nullable=False, server_default=default))
    numbers = dict.fromkeys(("points", "won", "score"), sa.Integer)
    text = "community channel game name"
    _create("voided_placings", "result player", text, finished_at=sa.Double, **numbers)
    op.create_index("voided_by_time", "voided_placings", ["community", "finished_at"])
    _create("victories", "result player", "community keys", finished_at=sa.Double)
    op.create_index("victories_by_time", "victories", ["community", "finished_at"])
    _give_the_daily_its_own_days_and_channel()
    _plan_the_end_of_each_season()
