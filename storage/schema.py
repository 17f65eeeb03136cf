"""The tables as they are today. A change here needs a file in migrations/versions."""

from typing import Any

from sqlalchemy import Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()
_PLACE = "community channel thread"


def _table(name: str, key: str, text: str, /, *indexes: Index, **typed: Any) -> Table:
    """Define a table in which no column may be null.

    `key` lists the primary key's columns and `text` the other text columns, separated by spaces. A
    keyword argument gives the type of any column that is not plain text.
    """
    types = dict.fromkeys(f"{key} {text}".split(), Text) | typed
    columns = (Column(n, t, primary_key=n in key.split(), nullable=False) for n, t in types.items())
    return Table(name, metadata, *columns, *indexes)


games = _table("games", "id", f"{_PLACE} channel_name game state posts", set_aside=Boolean)
seen_cards = _table("seen_cards", "community deck", "cards")
results = _table("results", "id", "community game options", finished_at=Double)

# Community, game and time are repeated from `results`, so that a leaderboard needs no join.
# Here, in `honours` and in `daily_results`, the channel is empty if it was never recorded.
placings = _table(
    "placings",
    "result player",
    "community channel game name",
    Index("placings_by_time", "community", "finished_at"),
    Index("placings_by_player", "community", "player", "finished_at", "game", "points", "won"),
    finished_at=Double,
    points=Integer,
    won=Integer,
    score=Integer,
)
# The placings of the games that an organiser has voided.
voided_placings = _table(
    "voided_placings",
    "result player",
    "community channel game name",
    Index("voided_by_time", "community", "finished_at"),
    finished_at=Double,
    **dict.fromkeys(("points", "won", "score"), Integer),
)
# Whom each player beat for their points in the last week or so, as keys with spaces between.
victories = _table(
    "victories",
    "result player",
    "community keys",
    Index("victories_by_time", "community", "finished_at"),
    finished_at=Double,
)
# A trigger adds each placing to the totals once, however often its result is written: to its
# month in UTC, such as 202703, and to month 0, which is all time.
totals = _table(
    "totals",
    "community month channel game player",
    "",
    **dict.fromkeys(("month", "points", "wins", "games", "best_score"), Integer),
)
solo_scores = _table(
    "solo_scores",
    "result",
    "community game player",
    Index("solo_scores_by_player", "player", "community"),
    score=Integer,
)

honours = _table(
    "honours",
    "game_id player title",
    "community channel name",
    Index("honours_by_player", "player", "community"),
    Index("honours_by_time", "community", "title", "won_at"),
    won_at=Double,
)
entries = _table(
    "entries",
    "reference",
    f"{_PLACE} game chapter set_words brief player name text sum",
    Index("entries_by_time", "community", "channel", "written_at"),
    Index("entries_by_votes", "community", "votes"),
    Index("entries_by_player", "player"),
    reference=Text().with_variant(Text(collation="C"), "postgresql"),
    points=Integer,
    votes=Integer,
    position=Integer,
    written_at=Double,
)
# The game's messages that quote each entry. Where the author is empty, `entries` has it.
quotes = _table(
    "sightings", "reference message", f"{_PLACE} author", Index("sightings_by_author", "author")
)
# The messages that a running game no longer draws, and the ids of the players whom each names.
named_in = _table("named_in", "game message", f"{_PLACE} players")

settings = _table("settings", "community", "settings")
# `data` comes last, so that SQLite can read the other columns without passing through it.
packs = _table("packs", "community name", "header digest", size=Integer, data=LargeBinary)
suggestions = _table(
    "suggestions",
    "id",
    "community deck cells player name",
    Index("suggestions_by_time", "community", "made_at"),
    made_at=Double,
)
schedules = _table(
    "schedules",
    "id",
    f"{_PLACE} channel_name days time zone command owner",
    next_at=Double,
    moved_from=Double,
    is_paused=Boolean,
    remind_before=Integer,
    revision=Integer,
)
departures = _table("departures", "community", "", erase_at=Double)
# The servers of a Discord application from which this database was taken over.
inherited = _table("inherited", "community", "")
# Each channel or thread that has had a game. A public thread's parent is its channel.
channels = _table("channels", "community channel", "parent", was_open=Boolean)
# Single values about the whole database, such as the Discord application that it serves.
facts = _table("facts", "name", "value")
dm_channels = _table("dm_channels", "platform player bot", "channel")
handled_dms = _table("handled_dms", "platform player message", "", handled_at=Double)
dms_off = _table("dms_off", "platform player", "")
claims = _table("claims", "name", "platform holder", parts=Integer, seen_at=Double)

daily_results = _table(
    "daily_results",
    "community day player",
    "channel name marks",
    Index("daily_results_by_player", "player", "day"),
    day=Integer,
    points=Integer,
    hints=Integer,
    guesses=Integer,
    heard=Boolean,
    shared=Boolean,
)
daily_records = _table(
    "daily_records",
    "community player",
    "name",
    Index("daily_records_by_player", "player"),
    **dict.fromkeys("points days streak best_streak streak_day forgiven_day".split(), Integer),
)
# A forgotten player's id, for each day whose Daily they had begun and could otherwise play again.
daily_spent = _table("daily_spent", "platform player day", "", day=Integer)
notices = _table(
    "notices",
    "community key",
    "channel thread channel_name kind facts person requested_by nonce message digest",
    Index("notices_pending", "is_pending"),
    Index("notices_live", "community", "is_live"),
    key=Text().with_variant(Text(collation="C"), "postgresql"),
    revision=Integer,
    **dict.fromkeys(("is_live", "is_pending"), Boolean),
    **dict.fromkeys(("due_at", "expires_at", "keep_until", "tried_at", "posted_at"), Double),
)
# The people whom each notice names, by id, and the entries that it quotes, by reference.
notice_subjects = _table(
    "notice_subjects",
    "community key subject",
    "",
    Index("notices_by_subject", "subject"),
    key=Text().with_variant(Text(collation="C"), "postgresql"),
)
jobs = _table("jobs", "community name", "", due_at=Double)
# The Slack file behind a message's picture. It is empty where the message must be read to tell.
pictures = _table("pictures", "community channel message file", "")
rsvps = _table("rsvps", "schedule player", "community name", said_at=Double)
reminders = _table("reminders", "community channel player", "", no_shows=Integer)

# These two are used only while a platform is spread over several processes.
seats = _table("seats", "game player", "community", Index("seats_by_player", "player"))
letters = _table("letters", "id", "address body", sent_at=Double, played=Boolean)


COMMUNITY_TABLES = [table for table in metadata.sorted_tables if "community" in table.c]
"""The tables in which every row belongs to one community."""
