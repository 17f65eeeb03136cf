"""Scores in solo games, for personal bests."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "solo_scores",
        sa.Column("result", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("community", "game", "player")),
        sa.Column("score", sa.Integer, nullable=False),
    )
    op.create_index("solo_scores_by_player", "solo_scores", ["player", "community"])
