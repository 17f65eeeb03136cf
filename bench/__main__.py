"""make bench, or some of it: python -m bench --red .venv-red/bin/python votes answers"""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import crowds, parsers, processes, results, stalls
from bench.tables import seed
from bench.turns import mean_microseconds
from storage.store import opened
from tests.gabfest.program import ROOT, environment

_RUNS = 3
_WRITTEN, _READING, _VOTED = (("stories", stage) for stage in ("written", "reading", "voted"))
_RACE = ("race", "guessing")
_MIXED = (_WRITTEN, _WRITTEN, _VOTED, ("court", "written"), _RACE)


def say(line):
    print(line, file=sys.stderr, flush=True)


def _ours(move, database):
    return [sys.executable, "-m", "bench.moves", move, str(database)]


class Bench:
    def __init__(self, folder, red):
        self._folder, self._red, self._seeded = folder, red, {}
        self._aside = None

    async def _games(self, count, *kinds):
        """The games, and a fresh copy of a database that holds them."""
        if (count, kinds) not in self._seeded:
            path = self._folder / f"seed{len(self._seeded)}.db"
            self._seeded[count, kinds] = path, await seed(path, count, *kinds)
        path, games = self._seeded[count, kinds]
        copy = Path(shutil.copy(path, self._folder / f"{time.monotonic_ns()}.db"))
        os.sync()  # Or the first saves would wait for the copy to reach the disk.
        return games, copy

    async def growth(self):
        copies = [(await self._games(count, _WRITTEN))[1] for count in (10, 5000)]
        few, many = mean_microseconds([_ours("story", copy) for copy in copies], environment())
        say(f"  a story costs {few:.0f} µs with 10 games, and {many:.0f} µs with 5,000")
        return {"growth": many / few}

    async def guesses(self):
        for count in (10, 1000):
            _, database = await self._games(count, _RACE)
            workers = [_ours("guess", database), [self._red, "-m", "bench.red", str(count)]]
            ours, red = mean_microseconds(workers, environment())
            say(f"  a wrong guess with {count:,} games: {ours:.1f} µs; Red {red:.1f} µs")
        return {"speedup_vs_red": red / ours}

    async def votes(self):
        ours, bare = [], []
        for _ in range(_RUNS):
            tables, database = await self._games(1000, _READING)
            ours.append(await processes.votes_a_second(tables, database))
            bare.append(await processes.votes_a_second(tables, None))
            say(f"  {ours[-1]:,.0f} saved votes a second; bare {bare[-1]:,.0f} events")
        return {"moves_vs_bare": statistics.median(ours) / statistics.median(bare)}

    async def answers(self, forms_a_second=200):
        tables, database = await self._games(1000, _WRITTEN)
        ours, bare = await processes.answer_times(tables, database, forms_a_second)
        say(
            "  median {:.2f} ms, 99th percentile {:.2f} ms; bare {:.2f} and {:.2f}".format(
                *ours, *bare
            )
        )
        return {"answer_p99_vs_bare": ours[1] / bare[1]}

    async def gentler(self):
        return await self.answers(100)

    async def memory(self, kinds=_MIXED):
        async with processes.running(None) as bot:
            bare = bot.mebibytes()
        async with processes.running((await self._games(0))[1]) as bot:
            idle, starting = bot.mebibytes(), bot.seconds_to_connect
        async with processes.running((await self._games(5000, *kinds))[1], stocked=True) as bot:
            full, resuming = bot.mebibytes(), bot.seconds_to_connect
        say(f"  {idle:.0f} MiB idle; bare {bare:.0f} MiB; {full:.0f} MiB with 5,000 games")
        say(f"  connected after {starting:.1f} s with no games, and {resuming:.1f} s with 5,000")
        return {"idle_memory_vs_bare": idle / bare, "kib_per_game": (full - idle) * 1024 / 5000}

    async def fullest(self):
        return await self.memory([_VOTED])

    async def leaderboard(self):
        database = self._folder / "results.db"
        async with opened(str(database)):
            pass
        for count in (100_000, 1_000_000):
            results.grow_to(database, count)
            guilds = (results.ORDINARY, results.HUGE)
            ordinary, huge = await processes.leaderboard_milliseconds(database, guilds)
            say(f"  {count:,} results: {ordinary:.0f} ms for 1,000, {huge:.0f} ms for the rest")
        return {}

    async def finished(self):
        """It is the longest part and times nothing, so it goes on beside the next few."""
        command = [sys.executable, "-m", "bench.finished", self._folder / "finished.db"]
        self._aside = await asyncio.create_subprocess_exec(*command, env=environment())
        return {}

    async def has_the_machine(self):
        assert not (self._aside and await self._aside.wait())

    async def stalls(self):
        for case, longest in (await stalls.longest_milliseconds(self._folder)).items():
            say(f"  {case}: {longest:.0f} ms")
        return {}

    async def crowds(self):
        runs = {
            "a race for 50 on Slack, forms left open": partial(
                crowds.race_on_slack, close_the_form=False
            ),
            "the same, pressing Guess each time": partial(
                crowds.race_on_slack, close_the_form=True
            ),
            "100 building on Slack": crowds.builders_on_slack,
            "100 building on Discord": crowds.builders_on_discord,
        }
        for number, (name, run) in enumerate(runs.items()):
            counts = await run(self._folder / f"crowd{number}.db")
            say(f"  {name}: " + ", ".join(f"{key} {count:,}" for key, count in counts.items()))
        return {}

    async def soak(self):
        await processes.memory_over_finished_games(self._folder / "soak.db", say)
        return {}

    async def parsers(self):
        say("  cost a character at 8 times the length, over that at 1:")
        say(
            "  " + ", ".join(f"{parser} {ratio:.2f}" for parser, ratio in parsers.measure().items())
        )
        return {}


_SHARING = ("finished", "growth", "parsers", "memory")
PARTS = (*_SHARING, "guesses", "votes", "answers", "leaderboard", "stalls")
SLOW_PARTS = ("crowds", "gentler", "fullest", "soak")
"""These run only when they are named."""


async def main(parts, red):
    figures, began = {}, time.monotonic()
    # Here, not in the system's temporary folder, which may be in memory and make saves free.
    with TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
        bench = Bench(Path(folder), red)
        for number, part in enumerate(parts, 1):
            if part not in _SHARING:
                await bench.has_the_machine()
            say(f"[{time.monotonic() - began:3.0f} s] {number} of {len(parts)}: {part}")
            figures |= await getattr(bench, part)()
        await bench.has_the_machine()
    say(f"[{time.monotonic() - began:3.0f} s] done")
    print(json.dumps({key: round(figure, 2) for key, figure in figures.items()}))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "--red", default=".venv-red/bin/python", help="a Python that has Red-DiscordBot"
)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS + SLOW_PARTS)}")
asked = parser.parse_args()
if unknown := set(asked.parts) - {*PARTS, *SLOW_PARTS}:
    parser.error(f"there is no part called {unknown.pop()}")
asyncio.run(main(asked.parts or PARTS, asked.red))
