"""What processes that share a database need, and an index that holds a whole leaderboard."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "claims",
        sa.Column("name", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("platform", "holder")),
        sa.Column("parts", sa.Integer, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "seats",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("game", "player")),
        sa.Column("community", sa.Text, nullable=False),
    )
    op.create_index("seats_by_player", "seats", ["player"])
    op.create_table(
        "letters",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("address", "body")),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("played", sa.Boolean, nullable=False),
    )
    op.drop_index("placings_by_player", "placings")
    columns = ["community", "player", "finished_at", "game", "points", "won"]
    op.create_index("placings_by_player", "placings", columns)
    if op.get_bind().dialect.name == "postgresql":
        # Most locales sort past punctuation, and a range of references depends on it.
        op.alter_column("entries", "reference", type_=sa.Text(collation="C"))
