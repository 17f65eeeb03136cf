"""Every state that the bot ever committed, copied out by triggers that it knows nothing of."""

import json
import sqlite3
from collections import defaultdict
from typing import NamedTuple

_COPY = """
    CREATE TRIGGER after_{0} AFTER {0} ON games BEGIN
        INSERT INTO history VALUES (
            NEW.channel, NEW.game, NEW.state, NEW.posts, (julianday('now') - 2440587.5) * 86400
        );
    END
"""
_LOSE_SAVES = """
    CREATE TRIGGER lose_saves BEFORE UPDATE ON games WHEN length(NEW.state) % 3 = 0
    BEGIN SELECT RAISE(IGNORE); END
"""


class Saved(NamedTuple):
    number: int
    game: str
    state: dict
    posts: dict
    at: float


class History:
    def __init__(self, path):
        self.database = sqlite3.connect(path, isolation_level=None, timeout=30)
        self.database.execute("CREATE TABLE history (channel, game, state, posts, at)")
        for change in ("INSERT", "UPDATE"):
            self.database.execute(_COPY.format(change))
        self._channels, self._read = defaultdict(list), 0

    def break_the_save(self):
        """From now on a third of all saves claim to work, and do nothing."""
        self.database.execute(_LOSE_SAVES)

    def of(self, channel):
        """Up to this moment, oldest first."""
        new = self.database.execute("SELECT rowid, * FROM history WHERE rowid > ?", [self._read])
        for self._read, where, game, state, posts, at in new.fetchall():
            saves = self._channels[where]
            saves.append(Saved(len(saves), game, json.loads(state), json.loads(posts), at))
        return self._channels[channel]

    def rows(self, query, *values):
        return self.database.execute(query, values).fetchall()
