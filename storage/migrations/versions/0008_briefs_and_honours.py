"""The brief that each entry answered, and the awards and night titles that people have won."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("entries", sa.Column("brief", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "honours",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("game_id", "player", "title")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("community", "name")),
    )
    op.create_index("honours_by_player", "honours", ["player", "community"])
