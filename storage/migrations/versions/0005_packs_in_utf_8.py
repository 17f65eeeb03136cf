"""Uploaded packs become UTF-8, each decoded as 0.1.0 decoded it, so that it keeps its cards."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _decoded(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def upgrade() -> None:
    rewrite = sa.text("UPDATE packs SET data = :data WHERE community = :community AND name = :name")
    for row in op.get_bind().execute(sa.text("SELECT * FROM packs")).mappings().all():
        op.get_bind().execute(rewrite, {**row, "data": _decoded(row["data"]).encode()})
