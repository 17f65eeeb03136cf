"""Every state that the bot ever committed, copied out by triggers that it knows nothing of."""

import asyncio
import json
import sqlite3
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing

import asyncpg

from bot.engine.upgrades import upgraded
from storage.database import REVISIONS, backend_for, open_runner
from tests.chaos.evidence import Records, Saved

_COPY = "INSERT INTO history (channel, game, state, posts, at) VALUES"
_COLUMNS = "NEW.channel, NEW.game, NEW.state, NEW.posts"
_FRESH_FOR = 0.01


def _saved(number, game, state, posts, at):
    return Saved(number, game, upgraded(game, json.loads(state)), json.loads(posts), at)


class History:
    def __init__(self, location):
        self.location = location
        self._counts, self._latest, self._read, self._read_at = Counter(), {}, 0, 0

    def _catch_up(self):
        new = self.rows(f"SELECT * FROM history WHERE number > {self._read} ORDER BY number")
        for self._read, channel, *saved in new:
            self._counts[channel] += 1
            self._latest[channel] = (self._counts[channel], *saved)
        self._read_at = time.monotonic()

    def count(self, channel, *, exactly=False):
        """How many saves there have been. Players ask too often for each to get a query."""
        if exactly or time.monotonic() > self._read_at + _FRESH_FOR:
            self._catch_up()
        return self._counts[channel]

    def latest(self, channel):
        if self.count(channel) and not isinstance(self._latest[channel], Saved):
            self._latest[channel] = _saved(*self._latest[channel])
        return self._latest.get(channel)

    def of(self, channel):
        query = f"SELECT game, state, posts, at FROM history WHERE channel = '{channel}'"
        rows = self.rows(f"{query} ORDER BY number")
        return [_saved(number, *row) for number, row in enumerate(rows, 1)]

    def records(self):
        """Return each game's `Records`, by its id."""
        games = defaultdict(Records)

        def of(name):
            return games[name.partition(".")[0]]

        for (result,) in self.rows("SELECT id FROM results"):
            of(result).results[result] = {}
        for result, player, score in self.rows("SELECT result, player, score FROM placings"):
            of(result).results[result][player] = score
        for result, player, score in self.rows("SELECT result, player, score FROM voided_placings"):
            of(result).voided[player] = score
        for result, score in self.rows("SELECT result, score FROM solo_scores"):
            of(result).solo_scores.append(score)
        for reference, player, text in self.rows("SELECT reference, player, text FROM entries"):
            of(reference).entries.append((player, text))
        return games


class SqliteHistory(History):
    def __init__(self, location):
        super().__init__(location)
        self._database = sqlite3.connect(location, isolation_level=None, timeout=30)
        self.rows(
            "CREATE TABLE history (number INTEGER PRIMARY KEY, channel, game, state, posts, at)"
        )
        copy = f"{_COPY} ({_COLUMNS}, (julianday('now') - 2440587.5) * 86400)"
        for change in ("INSERT", "UPDATE"):
            self.rows(f"CREATE TRIGGER after_{change} AFTER {change} ON games BEGIN {copy}; END")

    def rows(self, query):
        return self._database.execute(query).fetchall()

    def damage(self):
        return [verdict for (verdict,) in self.rows("PRAGMA integrity_check") if verdict != "ok"]

    def close(self):
        self._database.close()


class PostgresHistory(History):
    """Its loop runs in a thread, so that a question is answered before anything else happens."""

    def __init__(self, location):
        super().__init__(location)
        self._thread, self._loop = ThreadPoolExecutor(1), asyncio.new_event_loop()
        self._database = self._run(asyncpg.connect(location))
        texts = "channel text, game text, state text, posts text"
        self.rows(f"CREATE TABLE history (number bigserial PRIMARY KEY, {texts}, at float)")
        copy = f"{_COPY} ({_COLUMNS}, extract(epoch FROM clock_timestamp()));"
        code = f"$$ BEGIN {copy} RETURN NULL; END $$"
        self.rows(f"CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS {code}")
        when = "AFTER INSERT OR UPDATE ON games FOR EACH ROW"
        self.rows(f"CREATE TRIGGER keep {when} EXECUTE FUNCTION keep()")

    def _run(self, work):
        return self._thread.submit(self._loop.run_until_complete, work).result()

    def rows(self, query):
        return self._run(self._database.fetch(query))

    def damage(self):
        self.rows("CREATE EXTENSION IF NOT EXISTS amcheck")
        tables = "pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace"
        found = self.rows(f"SELECT msg FROM (SELECT oid FROM {tables}) t, verify_heapam(t.oid)")
        return [message for (message,) in found]

    def close(self):
        self._run(self._database.close())
        self._thread.shutdown()
        self._loop.close()


@asynccontextmanager
async def watched(location, revision=REVISIONS[-1]):
    """The history of a new database: a file's path, or a PostgreSQL URL."""
    await (await open_runner(backend_for(location), revision)).aclose()
    kind = PostgresHistory if location.startswith("postgres") else SqliteHistory
    with closing(kind(location)) as history:
        history.rows("CREATE INDEX history_by_channel ON history (channel)")
        yield history
