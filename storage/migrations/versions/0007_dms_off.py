"""Who has turned the courtesy DMs off."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "dms_off",
        sa.Column("platform", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True),
    )
