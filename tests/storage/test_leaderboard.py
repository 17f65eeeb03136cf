from collections import Counter
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.ports.events import Place
from bot.ports.history import Placing, Result
from bot.ports.store import Changes, SavedGame
from storage.store import opened


def midnight(zone, *day):
    return datetime(*day, tzinfo=ZoneInfo(zone)).timestamp()


@pytest.mark.both_databases
async def test_running_totals_agree_with_the_results_in_any_zone(database):
    rng, game = Random(1), SavedGame("g", Place("terminal:c", "c"), "race", "", "{}")
    turns = [midnight("UTC", 2027, month, 1) for month in (2, 3, 4)]
    played = [
        (
            rng.choice(turns) + rng.uniform(-16, 16) * 3600,
            f"p{rng.randrange(25)}",
            rng.randint(1, 9),
        )
        for _ in range(60)
    ]
    async with opened(str(database)) as store:
        for number, (at, player, points) in [*enumerate(played)] * 2:
            placing = Placing(player, player, points, won=True, score=0)
            await store.save(
                game, Changes(result=Result(str(number), "race", "{}", at, (placing,)))
            )
        for zone in ("UTC", "Pacific/Auckland", "America/Los_Angeles"):
            february, march, monday = (
                midnight(zone, 2027, *day) for day in ((2, 1), (3, 1), (2, 22))
            )
            for since, until in ((0, None), (february, march), (march, None), (monday, march)):
                expected = Counter()
                for at, player, points in played:
                    expected[player] += points * (since <= at < (until or at + 1))
                rows = await store.history.standings(
                    "terminal:c", game="race", since=since, until=until, top=25
                )
                assert {row.player: row.points for row in rows} == +expected
