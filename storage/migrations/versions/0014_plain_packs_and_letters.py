"""Packs and letters each get one form, and a pack's row describes the pack.

0.1.0 stored a pack as its spreadsheet had saved it, and named the class of each part of a letter.
It also saved the games of `gabfest play`, which are never resumed.
"""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_NEEDED_COLUMNS = (["word"], ["edges"], ["clue", "answer"])
"""The headers that 0.1.0 knew. The last column of each tells one card from another."""
_HEADER_WITHIN = 20
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLUMN_NAMES = re.compile(r"[a-z]\w*(,[a-z]\w*)+\n")


def upgrade() -> None:
    _convert_packs()
    _convert_letters()
    op.execute("DELETE FROM games WHERE community = 'terminal:local'")


def _convert_packs() -> None:
    """Make the table again with `data` last, since SQLite reads a row's columns in order."""
    old = op.get_bind().execute(sa.text("SELECT community, name, data FROM packs")).all()
    op.drop_table("packs")
    packs = op.create_table(
        "packs",
        sa.Column("community", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("header", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    for community, name, data in old:
        text, size = _plain_pack(data.decode())
        row = {
            "community": community,
            "name": name,
            "header": _tidy(text.partition("\n")[0]),
            "digest": hashlib.sha256(text.encode()).hexdigest(),
            "size": size,
            "data": text.encode(),
        }
        op.get_bind().execute(packs.insert(), row)


def _tidy(cell: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", cell).split())


def _lowered(row: list[str]) -> list[str]:
    return [_tidy(cell).lower() for cell in row]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    source = io.StringIO(text, newline=None)
    rows = csv.reader(source, delimiter=separator, skipinitialspace=True)
    return (row for row in rows if any(map(_tidy, row)))


def _plain_pack(text: str) -> tuple[str, int]:
    """Return the pack with commas and its header first, and the number of its cards."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    for separator in declared[1] if declared else ",;\t":
        with suppress(csv.Error):
            rows = _rows(text, separator)
            for header in map(_lowered, islice(rows, _HEADER_WITHIN)):
                for needed in _NEEDED_COLUMNS:
                    if set(needed) <= set(header):
                        return _rewritten(header, rows, header.index(needed[-1]))
                if _is_plain(text):
                    return text, _count_rows(text)
    return text, _count_rows(text)


def _is_plain(text: str) -> bool:
    """Return True for what 0.2.0 stored, whatever its deck: column names, and then full rows."""
    if not _COLUMN_NAMES.match(text):
        return False
    return "\r" not in text and len({len(row) for row in _rows(text, ",")}) == 1


def _count_rows(text: str) -> int:
    return text.rstrip("\n").count("\n")


def _rewritten(header: list[str], rows: Iterator[list[str]], key_column: int) -> tuple[str, int]:
    cards = [row for row in rows if _lowered(row) != header]  # Pasted exports repeat the header.
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *cards])
    keys = ["".join(_lowered(row[key_column : key_column + 1])) for row in cards]
    extra_wilds = max(0, keys.count("wild") - 1) if header[key_column] == "edges" else 0
    return out.getvalue(), len(set(keys)) + extra_wilds


def _convert_letters() -> None:
    rewrite = sa.text("UPDATE letters SET body = :body WHERE id = :id")
    for letter, body in op.get_bind().execute(sa.text("SELECT id, body FROM letters")).all():
        if body.startswith('{"is":'):
            converted = json.dumps(json.loads(body, object_hook=_converted_part))
            op.get_bind().execute(rewrite, {"id": letter, "body": converted})


def _converted_part(part: dict[str, Any]) -> object:
    match part.pop("is"):
        case "Answer":
            part["letter"] = part.pop("errand")
        case "Tone":
            return part["value"]
        case "Panel":
            title, text, status = part.pop("title"), part.pop("text"), part.pop("status")
            blocks = [
                title and {"title": title},
                text and {"text": text, "size": "normal"},
                *part.pop("fields"),
                status and {"status": status},
                part.pop("deadline"),
                *part.pop("buttons"),
            ]
            part["blocks"] = [block for block in blocks if block]
            part |= {"offers_down": True, "pings": [], "fleeting": False}
    return part
