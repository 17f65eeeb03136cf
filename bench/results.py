"""Filling a leaderboard with more games than anyone could play."""

import sqlite3
import time
from contextlib import closing

HUGE, ORDINARY = "5", "6"
"""Two servers. The ordinary one has one result in 1,001."""

_RESULTS = f"""
    WITH RECURSIVE numbers(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM numbers WHERE n < :last)
    INSERT INTO results
    SELECT printf('%012x', n), 'discord:' || iif(n % 1001 = 0, {ORDINARY}, {HUGE}), 'stories',
        '{{}}', :now - 30 * (:last - n)
    FROM numbers
"""
_PLACINGS = """
    INSERT INTO placings (result, player, community, game, finished_at, name, points, won, score)
    SELECT id, (results.rowid * 7 + place) % 2000, community, game, finished_at, 'Player',
        3 - place, place = 0, 100 - place
    FROM results CROSS JOIN (SELECT 0 AS place UNION SELECT 1 UNION SELECT 2)
    WHERE results.rowid >= :first
"""


def grow_to(database, results):
    """Each result has three players, out of 2,000."""
    with closing(sqlite3.connect(database)) as saved, saved:
        saved.execute("PRAGMA cache_size = -500000")
        (held,) = saved.execute("SELECT count(*) FROM results").fetchone()
        for statement in (_RESULTS, _PLACINGS):
            saved.execute(statement, {"first": held + 1, "last": results, "now": time.time()})
