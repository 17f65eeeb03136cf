"""Each player's all-time totals, which a trigger keeps, so that no leaderboard adds up history."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_ADD = """
    INSERT INTO totals (community, game, player, points, wins, games, best_score)
    VALUES (NEW.community, NEW.game, NEW.player, NEW.points, NEW.won, 1, NEW.score)
    ON CONFLICT (community, game, player) DO UPDATE SET
        points = totals.points + NEW.points,
        wins = totals.wins + NEW.won,
        games = totals.games + 1,
        best_score = {larger}(totals.best_score, NEW.score);
"""


def upgrade() -> None:
    key, numbers = ("community", "game", "player"), ("points", "wins", "games", "best_score")
    op.create_table(
        "totals",
        *(sa.Column(name, sa.Text, primary_key=True) for name in key),
        *(sa.Column(name, sa.Integer, nullable=False) for name in numbers),
    )
    op.execute(
        "INSERT INTO totals SELECT community, game, player, sum(points), sum(won), count(*),"
        " max(score) FROM placings GROUP BY community, game, player"
    )
    trigger = "CREATE TRIGGER add_to_totals AFTER INSERT ON placings FOR EACH ROW"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN {_ADD.format(larger='max')} END")
    else:
        body = f"$$ BEGIN {_ADD.format(larger='greatest')} RETURN NULL; END $$"
        op.execute(f"CREATE FUNCTION add_to_totals() RETURNS trigger LANGUAGE plpgsql AS {body}")
        op.execute(f"{trigger} EXECUTE FUNCTION add_to_totals()")
