"""Games of every kind on both platforms, while the real process is killed again and again."""

import asyncio
import itertools
import json
import subprocess
import time
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from random import Random
from typing import NamedTuple

from tests.chaos.channels import DiscordChannel, SlackChannel
from tests.chaos.ledger import Ledger
from tests.chaos.party import Party
from tests.chaos.regulars import DailyPosts, Regulars
from tests.gabfest.program import COMMAND, ROOT, environment
from tests.servers.discord import LoopbackDiscord
from tests.servers.loopback import Weather, until
from tests.servers.slack import LoopbackSlack


class Plan(NamedTuple):
    players: int
    command: str
    values: dict


def _play(players, game, options=""):
    return Plan(players, "play", {"game": game, "options": f"preset=party {options}".strip()})


PLANS = {
    "stories": _play(3, "stories", "rounds=1 flags=off"),
    "court": _play(3, "court", "rounds=1"),
    "soundalikes": _play(4, "soundalikes", "rounds=1"),
    "race": _play(3, "race", "rounds=2"),
    "solitaire": _play(1, "solitaire"),
    "stud": _play(3, "stud", "rounds=1"),
    "draw": _play(3, "draw", "rounds=1"),
    "spokes": _play(2, "spokes", "rounds=4"),
    "spokes-solo": _play(1, "spokes-solo"),
    "relay": _play(2, "relay", "rounds=4"),
    "show": _play(5, "show"),
    "secret votes": _play(4, "stories", "rounds=2 votes=secret flags=off"),
    "a crowd": _play(10, "stories", "rounds=1"),
    "a night": Plan(3, "icebreaker", {}),
    "teams": _play(6, "soundalikes", "rounds=1"),
    "together": _play(2, "together"),
    "daily": None,
    "reminders": None,
}
_AWAY_FROM_A_TABLE = ("daily", "reminders")
_SINCE_THE_RELEASE = ("together", *_AWAY_FROM_A_TABLE)
_BEFORE_THE_UPGRADE = 15
_WATCHDOG = 35
"""Seconds in which the bot gives up on an address that does not answer."""


class Bot:
    """`gabfest run`, with its log in a file."""

    def __init__(self, folder, settings):
        self._folder, self._settings = folder, settings
        self.log, self.kills, self._process = folder / "log", 0, None
        self.source = ROOT

    @property
    def is_alive(self):
        return self._process is not None and self._process.poll() is None

    def start(self):
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                [*COMMAND, "run"],
                cwd=self._folder,
                env=environment(**self._settings, PYTHONPATH=str(self.source)),
                stderr=log,
            )

    def kill(self):
        self._process.kill()
        self._process.wait()
        self.kills += 1


class Chaos:
    def __init__(
        self, folder, history, seed, kills, plans=PLANS, progress=lambda line: None, release=None
    ):
        self._history, self.ledger = history, Ledger()
        self._folder, self._rng, self._kills = folder, Random(seed), kills
        self._seed, self._plans, self._progress = seed, plans, progress
        self._discord, self._slack = LoopbackDiscord(), LoopbackSlack()
        self._slack.insists_on_acks = False
        self.weather = Weather(Random(seed), faults=0.06, delays=0.05, repeats=0.05)
        self._parties, self._regulars, self._storm_is_over = [], [], False
        self._playing = set()
        self._release, self._upgraded, self._daily_posts = release, asyncio.Event(), None

    async def run(self, patience=None):
        """Returns the ledger. After the last kill, games play on until they end or are overdue."""
        async with self._discord, self._slack:
            self._discord.weather = self._slack.weather = self.weather
            settings = self._discord.environment | self._slack.environment
            self._bot = Bot(self._folder, {**settings, "DATABASE_URL": self._history.location})
            places = ((DiscordChannel, self._discord), (SlackChannel, self._slack))
            everyone = asyncio.gather(
                *(self._keep_playing(*place, plan) for place in places for plan in self._plans)
            )
            try:
                await self._storm()
                with suppress(TimeoutError):
                    async with asyncio.timeout(patience):
                        await self._until_over_or_overdue(everyone)
            finally:
                everyone.cancel()
                self._bot.kill()
                with suppress(asyncio.CancelledError):
                    await everyone
        return self._audit()

    async def _until_over_or_overdue(self, everyone):
        since = time.time()
        while not everyone.done():
            await asyncio.wait([everyone], timeout=1)
            await self._slack.retry_unacked()
            if self._playing and all(party.overdue(since) > 0 for party in self._playing):
                return
        everyone.result()
        await until(lambda: not self._on_disk("discord"), 600, every=0.1)

    async def _keep_playing(self, kind, server, name):
        if name in _SINCE_THE_RELEASE:
            await self._upgraded.wait()
        if name in _AWAY_FROM_A_TABLE:
            self._regulars.append(
                ours := Regulars(kind(server), self._bot, self._history, self.ledger)
            )
            while not self._storm_is_over:
                await (
                    ours.play_the_daily()
                    if name == "daily"
                    else ours.be_reminded(lambda: self._storm_is_over)
                )
            return
        for number in itertools.count():
            seed = f"{self._seed}/{name}/{number}"
            party = Party(kind(server), PLANS[name], seed, self._bot, self._history)
            self._parties.append(party)
            self._playing.add(party)
            await party.play()
            self._playing.remove(party)
            self.ledger.counts[f"finished: {name} on {kind.platform}"] += 1
            if self._storm_is_over:
                return

    async def _upgrade(self):
        """The release plays first, and is killed in mid-game. This version carries on."""
        if self._release:
            self._bot.source = self._release
            await self._start()
            await asyncio.sleep(_BEFORE_THE_UPGRADE)
            self._bot.kill()
            await until(lambda: not (self._discord.sockets or self._slack.sockets))
            self.ledger.counts["games upgraded in mid-play"] = len(self._on_disk(""))
            self._bot.source = ROOT
            await self._start()
            self._bot.kill()
            await until(lambda: not (self._discord.sockets or self._slack.sockets))
        if "daily" in self._plans:
            self._daily_posts = DailyPosts(
                self._discord, self._history, self._kills, 3 * self._kills
            )
        self._upgraded.set()

    async def _start(self):
        self._bot.start()
        await until(lambda: self._discord.sockets and self._slack.sockets, 120, every=0.02)
        await self._slack.retry_unacked()

    async def _storm(self):
        rng = self._rng
        await self._upgrade()
        for kill in range(1, self._kills + 1):
            if rng.random() < 0.1:
                self._bot.start()
                await asyncio.sleep(rng.uniform(0.3, 2.5))  # It may be anywhere in starting up.
            else:
                await self._start()
                await asyncio.sleep(rng.uniform(0.2, 2))
                if rng.random() < 0.25:
                    await self._drop_sockets()
            if not self._bot.is_alive:
                self.ledger.faults.append(("crashed", f"the process ended before kill {kill}"))
            self._bot.kill()
            await until(lambda: not (self._discord.sockets or self._slack.sockets))
            self._progress(f"kill {kill} of {self._kills}, {len(self._parties)} games begun")
        self.weather.faults = self.weather.delays = self.weather.repeats = 0
        self._storm_is_over = True
        await self._start()

    async def _drop_sockets(self):
        server = self._rng.choice((self._discord, self._discord, self._slack))
        if self._rng.random() < 0.4:
            self._discord.forget_sessions()
        self.weather.suffered["dropped sockets"] += 1
        if fails := self._rng.random() < 0.04:
            self.weather.suffered["failed reconnects"] += 1
            self._discord.resume_down, self._slack.sockets_refused = True, 1
        await server.drop_sockets()
        await asyncio.sleep(self._rng.uniform(0.5, 6))
        if fails:
            try:
                await until(lambda: server.sockets, 2 * _WATCHDOG, every=0.1)
            except TimeoutError:
                self.ledger.faults.append(("stuck", "it never connected again"))
            self._discord.resume_down, self._slack.sockets_refused = False, 0

    def _on_disk(self, platform):
        query = f"SELECT channel FROM games WHERE community LIKE '{platform}%'"
        return [channel for (channel,) in self._history.rows(query)]

    def evidence(self):
        results = self._history.results()
        return (party.evidence(results) for party in self._parties)

    def _audit(self):
        ledger, history = self.ledger, self._history
        for evidence in self.evidence():
            if not ledger.audit(evidence):
                kept = self._folder / f"{evidence.channel}.json"
                kept.write_text(json.dumps(asdict(evidence), indent=1))
        for regulars in self._regulars:
            regulars.audit()
        if self._daily_posts:
            self._daily_posts.audit(ledger)
        ledger.counts["calls over Slack's limits"] = self._slack.over_the_limit
        ledger.faults += [("damaged", finding) for finding in history.damage()]
        for (channel,) in history.rows("SELECT channel FROM games WHERE set_aside"):
            ledger.faults.append(("damaged", f"the game in {channel} was set aside"))
        ledger.faults += [("stuck", f"{one} was never cleared") for one in self._on_disk("discord")]
        # These parties play faster than a workspace's edits can follow.
        ledger.counts["over, but still editing on slack"] = len(self._on_disk("slack"))
        # The bot survives its own faults, and logs each as "KeyError while playing stories".
        logged = Counter(
            line for line in self._bot.log.read_text().splitlines() if "Error while" in line
        )
        ledger.faults += [("logged", line) for line in logged]
        return ledger
