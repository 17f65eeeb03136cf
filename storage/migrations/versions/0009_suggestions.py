"""The cards that members have suggested, until an organiser decides on them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    texts = ("community", "deck", "cells", "player", "name")
    op.create_table(
        "suggestions",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.Column("made_at", sa.Double, nullable=False),
    )
    op.create_index("suggestions_by_time", "suggestions", ["community", "made_at"])
