"""Kept entries, and what a community sets up: settings, packs and schedules."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _table(name: str, keys: str, **columns: str) -> None:
    """Each keyword is a type, and its value the columns of that type."""
    made: list[sa.Column[Any]] = [sa.Column(key, sa.Text, primary_key=True) for key in keys.split()]
    for kind, names in columns.items():
        made += [sa.Column(column, getattr(sa, kind), nullable=False) for column in names.split()]
    op.create_table(name, *made)


def upgrade() -> None:
    place = "community channel thread"
    _table(
        "entries",
        "reference",
        Text=f"{place} game chapter set_words player name text",
        Integer="points votes position",
        Double="written_at",
    )
    op.create_index("entries_by_time", "entries", ["community", "channel", "written_at"])
    op.create_index("entries_by_votes", "entries", ["community", "votes"])
    op.create_index("entries_by_player", "entries", ["player"])
    _table("sightings", "reference message", Text=place)
    _table("settings", "community", Text="settings")
    _table("packs", "community name", LargeBinary="data")
    _table("schedules", "id", Text=f"{place} channel_name days time zone command", Double="next_at")
    _table("departures", "community", Double="erase_at")
