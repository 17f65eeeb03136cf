"""Gabfest and the bare bot as real processes, on the loopback Discord."""

import asyncio
import gc
import itertools
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from storage.store import opened
from tests.gabfest.program import COMMAND, environment
from tests.servers import discord_payloads as payloads
from tests.servers.discord import ANN, GENERAL, LoopbackDiscord, dms_of
from tests.servers.loopback import until

_STRIDE, _FINISHED_GAMES = 2000, 10_000
_SECONDS_A_TURN, _TURNS = 3, 6


class QuietDiscord(LoopbackDiscord):
    """It knows of every message that the seeded games posted, and counts the calls that it gets."""

    calls = 0

    def _route(self, method, path, body):
        # Reading 6,000 players' DMs back takes a quarter of an hour, and goes on beside the run.
        reads_dms = path[-1] == "channels" or (method, path[-1]) == ("GET", "messages")
        self.calls += not reads_dms
        return super()._route(method, path, body)

    def stock(self, database):
        with closing(sqlite3.connect(database)) as saved:
            servers = saved.execute("SELECT community FROM games")
            self.guilds |= {community.removeprefix("discord:") for (community,) in servers}
            for channel, state, posts in saved.execute("SELECT channel, state, posts FROM games"):
                entries = json.loads(state).get("entries", {}).values()
                voters = {
                    f"round1entry{e['number']}": (e["jury"] or {}).get("thumbs") for e in entries
                }
                for key, post in json.loads(posts).items():
                    reactions = {"👍": {"99", *(voters.get(key) or ())}, "👎": {"99"}}
                    self.messages[post["message"]] = {"channel": channel, "reactions": reactions}

    async def goes_quiet(self):
        calls = None
        while calls != self.calls:
            calls = self.calls
            await asyncio.sleep(1)


class Running(NamedTuple):
    discord: QuietDiscord
    process: asyncio.subprocess.Process
    started_at: float

    async def has_resumed(self):
        """A DM waits for every game."""
        await self.discord.say("help", ANN, dms_of(ANN))
        await until(lambda: self.discord.channels[dms_of(ANN).channel], 120, every=0.1)
        await self.discord.goes_quiet()

    def processor_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def mebibytes(self):
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024
        )


@asynccontextmanager
async def running(database: Path | None, stocked=False, settled=True, servers=()):
    """Run Gabfest, or with no database the bare bot, in these servers as well as the usual one."""
    command = [*COMMAND, "run"] if database else [sys.executable, "-m", "bench.bare"]
    if database:
        async with opened(str(database)) as store:
            await store.communities.serve("discord", payloads.BOT["id"], ())
    async with QuietDiscord() as discord:
        discord.guilds.update(servers)
        if stocked:
            discord.stock(database)
        settings = {"DATABASE_URL": str(database), "GABFEST_LOG__LEVEL": "warning"}
        env = environment(**discord.environment, **settings)
        started_at = time.monotonic()
        process = await asyncio.create_subprocess_exec(
            *command, env=env, cwd=database and database.parent
        )
        try:
            await until(lambda: discord.sockets, 120, every=0.01)
            bot = Running(discord, process, started_at)
            if settled:
                await asyncio.sleep(2)  # discord.py waits this long for more servers.
                await (bot.has_resumed() if stocked else discord.goes_quiet())
            yield bot
        finally:
            process.kill()
            await process.wait()


async def seconds_to_answer(database, table=None):
    """From starting the process, to its answer to a button of that game, or of none."""
    async with running(database, settled=False) as bot:
        action = table.say.replace("|say|", "|status|") if table else "c|help"
        player, where = (table.players[0], table.where) if table else (ANN, GENERAL)
        reply = await (
            await bot.discord.interact(payloads.BUTTON, payloads.button(action), player, where)
        )
        assert ("Your score" if table else "party word games") in json.dumps(reply)
        return time.monotonic() - bot.started_at


def _servers_of(tables):
    """Both bots are put in these, since discord.py reads less of an event from an unknown one."""
    return [table.where.guild for table in tables]


def _saved_votes(database):
    with closing(sqlite3.connect(database)) as saved:
        return sum(state.count('["+"]') for (state,) in saved.execute("SELECT state FROM games"))


async def votes_a_second(tables, database):
    """Every juror's every vote, shuffled and sent at once. Ours stop the clock once on disk."""
    votes = [(table.where, *vote) for table in tables for vote in table.votes]
    Random(1).shuffle(votes)
    async with running(database, stocked=bool(database), servers=_servers_of(tables)) as bot:
        session = bot.discord.hears(None)
        burst = session.burst(
            "MESSAGE_REACTION_ADD",
            (payloads.reaction(message, where, player, "👍") for where, player, message in votes),
        )
        began = time.monotonic()
        session.transport.write(burst)
        # Events are handled in order, so the answer to this shows that every vote has been.
        await bot.discord.gab("help")
        await until(lambda: not database or _saved_votes(database) == len(votes), every=0.02)
        seconds = time.monotonic() - began
    return len(votes) / seconds


async def answer_times(tables, database, forms_a_second):
    """Ours, then bare's, in milliseconds: the median, the 99th percentile, and processor time."""
    rng, numbers = Random(1), itertools.count()

    async def submit(discord, table):
        form = payloads.form(table.say, f"{table.text} {next(numbers)}")
        began = time.monotonic()
        answer = await discord.interact(payloads.FORM, form, rng.choice(table.players), table.where)
        assert "saved" in json.dumps(await answer).lower()
        return 1000 * (time.monotonic() - began)

    async def turn(discord):
        began, forms = time.monotonic(), []
        for number in range(forms_a_second * _SECONDS_A_TURN):
            await asyncio.sleep(began + number / forms_a_second - time.monotonic())
            forms.append(asyncio.create_task(submit(discord, rng.choice(tables))))
        return await asyncio.gather(*forms)

    servers = _servers_of(tables)
    async with running(database, stocked=True) as ours, running(None, servers=servers) as bare:
        waits, before = {ours: [], bare: []}, {bot: bot.processor_seconds() for bot in (ours, bare)}
        for _ in range(_TURNS):
            for bot, own in waits.items():
                gc.collect()  # Or this process's own pause would be charged to a bot.
                own += await turn(bot.discord)
        return [
            (
                statistics.median(own),
                statistics.quantiles(own, n=100)[-1],
                1000 * (bot.processor_seconds() - before[bot]) / len(own),
            )
            for bot, own in waits.items()
        ]


async def _play_alone(discord, number):
    """A whole game of Stories, by someone new, in a channel that has never had one."""
    player, where = str(10**6 + number), payloads.Where(str(1 + number % 1000), str(10**7 + number))
    await discord.gab("play", player, where, game="stories", options="rounds=1")
    await discord.press("Start", player, where)
    write = await until(lambda: discord.buttons(where).get("Write"), every=0.05)
    await discord.submit({"custom_id": write.replace("write", "say")}, "The end.", player, where)
    await discord.press("Done", player, where)
    await until(lambda: "Rematch" in discord.buttons(where), every=0.05)
    discord.forget(where, player)


async def memory_over_finished_games(database, report):
    """Return the process's resident mebibytes after every 2,000 games, up to 10,000."""
    numbers, held = itertools.count(), []

    async def play(discord, count):
        for _ in range(count):
            await _play_alone(discord, next(numbers))

    async with running(database, servers=map(str, range(1, 1001))) as bot:
        for done, mark in itertools.pairwise(range(0, _FINISHED_GAMES + 1, _STRIDE)):
            await asyncio.gather(*(play(bot.discord, (mark - done) // 50) for _ in range(50)))
            await bot.discord.goes_quiet()
            held.append(bot.mebibytes())
            report(f"  {mark:,} games: {held[-1]:.1f} MiB")
    return held


async def leaderboard_milliseconds(database, guilds, period):
    """Each server's median of five answers to /gab leaderboard all."""
    async with running(database, servers=guilds) as bot:
        medians = []
        for guild in guilds:
            waits = []
            for _ in range(5):
                began, where = time.monotonic(), GENERAL._replace(guild=guild)
                board = await bot.discord.gab("leaderboard", ANN, where, period=period)
                assert "#1" in json.dumps(board)
                waits.append(1000 * (time.monotonic() - began))
            medians.append(statistics.median(waits))
    return medians
