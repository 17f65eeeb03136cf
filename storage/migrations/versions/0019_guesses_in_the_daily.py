"""The number of guesses in each Daily. Earlier results have 0, which is not shown."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    column = sa.Column("guesses", sa.Integer(), nullable=False, server_default=sa.text("0"))
    op.add_column("daily_results", column)
