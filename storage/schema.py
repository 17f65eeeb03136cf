"""The tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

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
    Index("placings_by_player", "community", "player", "finished_at", "game", "points", "won"),
)


def _place() -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in ("community", "channel", "thread")]


entries = Table(
    "entries",
    metadata,
    Column("reference", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    *_place(),
    *(Column(name, Text, nullable=False) for name in ("game", "chapter", "set_words")),
    *(Column(name, Text, nullable=False) for name in ("player", "name", "text")),
    *(Column(name, Integer, nullable=False) for name in ("points", "votes", "position")),
    Column("written_at", Double, nullable=False),
    Index("entries_by_time", "community", "channel", "written_at"),
    Index("entries_by_votes", "community", "votes"),
    Index("entries_by_player", "player"),
)

sightings = Table(
    "sightings",
    metadata,
    Column("reference", Text, primary_key=True),
    Column("message", Text, primary_key=True),
    *_place(),
)

settings = Table(
    "settings",
    metadata,
    Column("community", Text, primary_key=True),
    Column("settings", Text, nullable=False),
)

packs = Table(
    "packs",
    metadata,
    Column("community", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

schedules = Table(
    "schedules",
    metadata,
    Column("id", Text, primary_key=True),
    *_place(),
    *(Column(n, Text, nullable=False) for n in ("channel_name", "days", "time", "zone", "command")),
    Column("next_at", Double, nullable=False),
)

departures = Table(
    "departures",
    metadata,
    Column("community", Text, primary_key=True),
    Column("erase_at", Double, nullable=False),
)

solo_scores = Table(
    "solo_scores",
    metadata,
    Column("result", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("community", "game", "player")),
    Column("score", Integer, nullable=False),
    Index("solo_scores_by_player", "player", "community"),
)

claims = Table(
    "claims",
    metadata,
    Column("name", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("platform", "holder")),
    Column("parts", Integer, nullable=False),
    Column("seen_at", Double, nullable=False),
)

# These two are used only while a platform is spread over several processes.
seats = Table(
    "seats",
    metadata,
    *(Column(name, Text, primary_key=True) for name in ("game", "player")),
    Column("community", Text, nullable=False),
    Index("seats_by_player", "player"),
)

letters = Table(
    "letters",
    metadata,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("address", "body")),
    Column("sent_at", Double, nullable=False),
    Column("played", Boolean, nullable=False),
)
