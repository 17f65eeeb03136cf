"""How each entry's points were made, so that its author can see that after the game."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("entries", sa.Column("sum", sa.Text, nullable=False, server_default=""))
