"""The tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, Table, Text

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("community", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("thread", Text, nullable=False),
    Column("channel_name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("posts", Text, nullable=False),
    Column("set_aside", Boolean, nullable=False),
)

seen_cards = Table(
    "seen_cards",
    metadata,
    Column("community", Text, primary_key=True),
    Column("deck", Text, primary_key=True),
    Column("cards", Text, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("id", Text, primary_key=True),
    Column("community", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("finished_at", Double, nullable=False),
)

# Community, game and time are repeated from `results`, so that a leaderboard needs no join.
placings = Table(
    "placings",
    metadata,
    Column("result", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("community", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("name", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Index("placings_by_time", "community", "finished_at"),
    Index("placings_by_player", "community", "player", "finished_at"),
)
