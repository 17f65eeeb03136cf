"""Live games, seen cards, results and placings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _text(*names: str, key: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, primary_key=key, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "games",
        *_text("id", key=True),
        *_text("community", "channel", "thread", "channel_name", "game", "state", "posts"),
        sa.Column("set_aside", sa.Boolean, nullable=False),
    )
    op.create_table("seen_cards", *_text("community", "deck", key=True), *_text("cards"))
    op.create_table(
        "results",
        *_text("id", key=True),
        *_text("community", "game", "options"),
        sa.Column("finished_at", sa.Double, nullable=False),
    )
    op.create_table(
        "placings",
        *_text("result", "player", key=True),
        *_text("community", "game"),
        sa.Column("finished_at", sa.Double, nullable=False),
        *_text("name"),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("points", "won", "score")),
    )
    op.create_index("placings_by_time", "placings", ["community", "finished_at"])
    op.create_index("placings_by_player", "placings", ["community", "player", "finished_at"])
