"""The Daily's results, appointments, who is coming, reminders, and when an honour was won."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _create(table: str, key: str, text: str, **typed: Any) -> None:
    types = dict.fromkeys(f"{key} {text}".split(), sa.Text) | typed
    columns = (sa.Column(name, kind, nullable=False) for name, kind in types.items())
    op.create_table(table, *columns, sa.PrimaryKeyConstraint(*key.split()))


def upgrade() -> None:
    numbers = dict.fromkeys(("day", "points", "hints"), sa.Integer)
    flags = dict.fromkeys(("heard", "shared"), sa.Boolean)
    _create("daily_results", "community day player", "name marks", **numbers, **flags)
    op.create_index("daily_results_by_player", "daily_results", ["player"])
    totals = "points days streak best_streak streak_day forgiven_day".split()
    _create("daily_records", "community player", "name", **dict.fromkeys(totals, sa.Integer))
    texts = "channel thread channel_name note"
    _create("appointments", "community kind subject", texts, due_at=sa.Double)
    _create("rsvps", "schedule player", "community name", said_at=sa.Double)
    _create("reminders", "community channel player", "", no_shows=sa.Integer)
    op.add_column("honours", sa.Column("won_at", sa.Double, nullable=False, server_default="0"))
    op.execute(
        "UPDATE honours SET won_at = coalesce("
        "(SELECT max(finished_at) FROM results WHERE id IN (game_id, game_id || '.0')), 0)"
    )
    op.create_index("honours_by_time", "honours", ["community", "title", "won_at"])
