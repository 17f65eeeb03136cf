"""Each player's totals, which a trigger keeps, so that no leaderboard adds up history."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_ADD = """
    INSERT INTO totals (community, month, game, player, points, wins, games, best_score)
    VALUES (NEW.community, {month}, NEW.game, NEW.player, NEW.points, NEW.won, 1, NEW.score)
    ON CONFLICT (community, month, game, player) DO UPDATE SET
        points = totals.points + NEW.points,
        wins = totals.wins + NEW.won,
        games = totals.games + 1,
        best_score = {larger}(totals.best_score, NEW.score);
"""
_FILL = """
    INSERT INTO totals (community, month, game, player, points, wins, games, best_score)
    SELECT community, {month}, game, player, sum(points), sum(won), count(*), max(score)
    FROM placings AS one GROUP BY 1, 2, 3, 4
"""
_SQLITE_MONTH = "CAST(strftime('%Y%m', CAST(NEW.finished_at AS INTEGER), 'unixepoch') AS INTEGER)"
_POSTGRES_MONTH = "CAST(to_char(timezone('UTC', to_timestamp(NEW.finished_at)), 'YYYYMM') AS int)"


def upgrade() -> None:
    numbers = ("points", "wins", "games", "best_score")
    op.create_table(
        "totals",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("community", "game", "player")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("month", *numbers)),
        sa.PrimaryKeyConstraint("community", "month", "game", "player"),
    )
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    months = ("0", _SQLITE_MONTH if is_sqlite else _POSTGRES_MONTH)
    for month in months:
        op.execute(_FILL.format(month=month.replace("NEW", "one")))
    larger = "max" if is_sqlite else "greatest"
    adding = "".join(_ADD.format(month=month, larger=larger) for month in months)
    trigger = "CREATE TRIGGER add_to_totals AFTER INSERT ON placings FOR EACH ROW"
    if is_sqlite:
        op.execute(f"{trigger} BEGIN {adding} END")
    else:
        body = f"$$ BEGIN {adding} RETURN NULL; END $$"
        op.execute(f"CREATE FUNCTION add_to_totals() RETURNS trigger LANGUAGE plpgsql AS {body}")
        op.execute(f"{trigger} EXECUTE FUNCTION add_to_totals()")
