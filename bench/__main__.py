"""make bench, or some of it: python -m bench --red .venv-red/bin/python votes answers"""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import sys
import time
from asyncio.subprocess import PIPE
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import packs, parsers, processes, reminders, results, stalls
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
        _, database = await self._games(1000, _RACE)
        workers = [_ours("guess", database), [self._red, "-m", "bench.red", "1000"]]
        ours, red = mean_microseconds(workers, environment())
        say(f"  a wrong guess with 1,000 games: {ours:.1f} µs; Red {red:.1f} µs")
        return {"speedup_vs_red": red / ours}

    async def votes(self):
        ours, bare = [], []
        for _ in range(_RUNS):
            tables, database = await self._games(1000, _READING)
            ours.append(await processes.votes_a_second(tables, database))
            bare.append(await processes.votes_a_second(tables, None))
            say(f"  {ours[-1]:,.0f} saved votes a second; bare {bare[-1]:,.0f} events")
        return {"moves_vs_bare": statistics.median(ours) / statistics.median(bare)}

    async def answers(self):
        tables, database = await self._games(1000, _WRITTEN)
        ours, bare = await processes.answer_times(tables, database, 200)
        for name, times in (("ours", ours), ("bare", bare)):
            say("  {}: median {:.2f} ms, 99th {:.2f} ms, processor {:.2f} ms".format(name, *times))
        return {"answer_p99_vs_bare": ours[1] / bare[1], "story_cpu_vs_bare": ours[2] / bare[2]}

    async def memory(self, kinds=_MIXED):
        async with processes.running(None) as bot:
            bare = bot.mebibytes()
        async with processes.running((await self._games(0))[1]) as bot:
            idle = bot.mebibytes()
        async with processes.running((await self._games(5000, *kinds))[1], stocked=True) as bot:
            full = bot.mebibytes()
        say(f"  {idle:.0f} MiB idle; bare {bare:.0f} MiB; {full:.0f} MiB with 5,000 games")
        return {"idle_memory_vs_bare": idle / bare, "kib_per_game": (full - idle) * 1024 / 5000}

    async def resume(self):
        tables, _ = await self._games(5000, *_MIXED)
        empty, full = [], []
        for number in range(_RUNS):
            empty.append(await processes.seconds_to_answer((await self._games(0))[1]))
            database = (await self._games(5000, *_MIXED))[1]
            full.append(await processes.seconds_to_answer(database, tables[-1 - number]))
        empty, full = statistics.median(empty), statistics.median(full)
        say(f"  a press is answered {empty:.2f} s after starting, or {full:.2f} s with 5,000 games")
        return {"resume_vs_empty": full / empty}

    async def fullest(self):
        return await self.memory([_VOTED])

    async def leaderboard(self):
        database = self._folder / "results.db"
        async with opened(str(database)):
            pass
        results.grow_to(database, 1_001_000)
        for period in ("season", "all"):
            guilds = (results.ORDINARY, results.HUGE)
            ordinary, huge = await processes.leaderboard_milliseconds(database, guilds, period)
            say(f"  {period}: {ordinary:.0f} ms with 1,000 results, {huge:.0f} ms with 1,000,000")
        return {"leaderboard_growth": huge / ordinary}

    async def packs(self):
        none, many = await packs.daily_press_milliseconds(self._folder / "packs.db")
        say(f"  a Daily press takes {none:.1f} ms with no packs, and {many:.1f} ms with 20")
        return {"press_with_packs": many / none}

    async def reminders(self):
        return {"late_reminders": await reminders.late_reminders(self._folder / "reminders.db")}

    async def finished(self):
        held = await processes.memory_over_finished_games(self._folder / "finished.db", say)
        return {"memory_growth_mib": held[-1] - held[0]}

    async def stalls(self):
        cases = await stalls.longest_milliseconds(self._folder)
        for case, longest in cases.items():
            say(f"  {case}: {longest:.0f} ms")
        return {"longest_stall_ms": max(cases.values())}

    async def felt(self):
        """In a process of its own, whose clock it moves."""
        command = [sys.executable, "-m", "bench.felt", self._folder]
        process = await asyncio.create_subprocess_exec(*command, env=environment(), stdout=PIPE)
        return json.loads((await process.communicate())[0])

    async def parsers(self):
        say("  cost a character at 8 times the length, over that at 1:")
        say(
            "  " + ", ".join(f"{parser} {ratio:.2f}" for parser, ratio in parsers.measure().items())
        )
        return {}


PARTS = (
    *("guesses", "packs", "reminders", "stalls", "finished", "felt", "memory"),
    *("resume", "leaderboard", "answers", "votes", "growth", "parsers"),
)
SLOW_PARTS = ("fullest",)
"""These run only when they are named."""


async def main(parts, red):
    figures, began = {}, time.monotonic()
    # Here, not in the system's temporary folder, which may be in memory and make saves free.
    with TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
        bench = Bench(Path(folder), red)
        for number, part in enumerate(parts, 1):
            say(f"[{time.monotonic() - began:3.0f} s] {number} of {len(parts)}: {part}")
            figures |= await getattr(bench, part)()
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
