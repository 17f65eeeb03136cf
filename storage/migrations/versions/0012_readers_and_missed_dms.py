"""Which application a database serves, each result's channel, and which DMs were handled."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_COUNTS = "points, wins, games, best_score"
_ADD = """
    INSERT INTO totals (community, month, channel, game, player, points, wins, games, best_score)
    VALUES (
        NEW.community, {month}, NEW.channel, NEW.game, NEW.player, NEW.points, NEW.won, 1, NEW.score
    )
    ON CONFLICT (community, month, channel, game, player) DO UPDATE SET
        points = totals.points + NEW.points,
        wins = totals.wins + NEW.won,
        games = totals.games + 1,
        best_score = {larger}(totals.best_score, NEW.score);
"""
_SQLITE_MONTH = "CAST(strftime('%Y%m', CAST(NEW.finished_at AS INTEGER), 'unixepoch') AS INTEGER)"
_POSTGRES_MONTH = "CAST(to_char(timezone('UTC', to_timestamp(NEW.finished_at)), 'YYYYMM') AS int)"


def _create(table: str, key: str, text: str, **typed: Any) -> None:
    types = dict.fromkeys(f"{key} {text}".split(), sa.Text) | typed
    columns = (sa.Column(name, kind, nullable=False) for name, kind in types.items())
    op.create_table(table, *columns, sa.PrimaryKeyConstraint(*key.split()))


def _keep_totals_by_channel() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    op.execute("DROP TRIGGER add_to_totals" if is_sqlite else "DROP FUNCTION add_to_totals CASCADE")
    op.execute("CREATE TABLE old_totals AS SELECT * FROM totals")
    op.drop_table("totals")
    numbers = dict.fromkeys(f"month, {_COUNTS}".split(", "), sa.Integer)
    _create("totals", "community month channel game player", "", **numbers)
    kept = f"community, month, game, player, {_COUNTS}"
    op.execute(f"INSERT INTO totals (channel, {kept}) SELECT '', {kept} FROM old_totals")
    op.drop_table("old_totals")

    months = ("0", _SQLITE_MONTH if is_sqlite else _POSTGRES_MONTH)
    larger = "max" if is_sqlite else "greatest"
    adding = "".join(_ADD.format(month=month, larger=larger) for month in months)
    trigger = "CREATE TRIGGER add_to_totals AFTER INSERT ON placings FOR EACH ROW"
    if is_sqlite:
        op.execute(f"{trigger} BEGIN {adding} END")
    else:
        body = f"$$ BEGIN {adding} RETURN NULL; END $$"
        op.execute(f"CREATE FUNCTION add_to_totals() RETURNS trigger LANGUAGE plpgsql AS {body}")
        op.execute(f"{trigger} EXECUTE FUNCTION add_to_totals()")


def _last_move_in(state: str) -> float:
    try:
        game = json.loads(state)
        said = [max(times) for times in game.get("said_at", {}).values()]
        seen = [seat.get("seen_at", 0) for seat in game["roster"]["seats"].values()]
        return float(max([game.get("began_at", 0), *said, *seen]))
    except (ValueError, KeyError):  # A corrupt game is set aside when it is loaded.
        return 0


def _note_when_the_bot_was_last_listening() -> None:
    """Earlier versions recorded no DMs, but handled all that came before their last move."""
    database = op.get_bind()
    moves = list(map(_last_move_in, database.scalars(sa.text("SELECT state FROM games"))))
    if moves:
        finished = database.scalar(sa.text("SELECT max(finished_at) FROM results")) or 0
        adding = sa.text("INSERT INTO facts (name, value) VALUES ('dms recorded since', :since)")
        database.execute(adding, {"since": repr(max(finished, *moves))})


def upgrade() -> None:
    _create("facts", "name", "value")
    _create("inherited", "community", "")
    _create("channels", "community channel", "parent", was_open=sa.Boolean)
    _create("dm_channels", "platform player bot", "channel")
    _create("handled_dms", "platform player message", "", handled_at=sa.Double)
    for table in ("placings", "honours", "daily_results"):
        op.add_column(table, sa.Column("channel", sa.Text, nullable=False, server_default=""))
    _keep_totals_by_channel()
    _note_when_the_bot_was_last_listening()
