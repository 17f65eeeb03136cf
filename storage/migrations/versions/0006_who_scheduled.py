"""Who made each schedule. For those that are there already, it is not known."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("schedules", sa.Column("owner", sa.Text, nullable=False, server_default=""))
