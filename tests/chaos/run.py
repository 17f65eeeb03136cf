"""Games of every kind on both platforms, while the real process is killed again and again."""

import asyncio
import itertools
import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from random import Random

from tests.chaos.bot import Bot
from tests.chaos.channels import DiscordChannel, SlackChannel
from tests.chaos.ledger import Ledger
from tests.chaos.party import Party
from tests.chaos.plans import EVERYTHING, PLANS
from tests.chaos.regulars import DailyPlayers, DailyPosts, Organiser
from tests.gabfest.program import ROOT
from tests.servers.discord import LoopbackDiscord
from tests.servers.loopback import Weather, until
from tests.servers.slack import LoopbackSlack

_BEFORE_THE_UPGRADE = 15
_WATCHDOG = 35
"""Seconds in which the bot gives up on an address that does not answer."""
_TABLES = {DiscordChannel: 10, SlackChannel: 2}
"""How many games are on at once. These parties play so fast that two use up a workspace's edits."""
_CALM_SPELLS = 0.08
"""The share of the bot's lives that are long enough for its Slack budgets to fill again."""


class Chaos:
    def __init__(self, folder, history, seed, kills, plans=EVERYTHING, source=ROOT):
        self._history, self.ledger, self._source = history, Ledger(), source
        self._folder, self._rng, self._kills = folder, Random(seed), kills
        self._seed, self._plans = seed, plans
        self._discord, self._slack = LoopbackDiscord(), LoopbackSlack()
        self._slack.insists_on_acks = False
        self.weather = Weather(Random(seed), faults=0.06, delays=0.05, repeats=0.05)
        self._parties, self._regulars, self._storm_is_over = [], [], False
        self._playing, self._upgraded = set(), asyncio.Event()
        self.progress = lambda line: None
        self.release = None
        """The release that plays first, if any, and the folder that holds its source."""
        self.platforms = (DiscordChannel, SlackChannel)
        self.patience = 900
        """The seconds that the bot is given, after the games, to finish whatever it still owes."""

    async def run(self):
        """Play until the last kill, let everything finish, and return the ledger."""
        async with self._discord, self._slack:
            self._discord.weather = self._slack.weather = self.weather
            settings = self._discord.environment | self._slack.environment
            settings["DATABASE_URL"] = self._history.location
            self._bot = Bot(self._folder, settings, self._source)
            everyone = asyncio.gather(*(one for kind in self.platforms for one in self._on(kind)))
            try:
                await self._upgrade()
                await self._storm()
                await self._until_over_or_overdue(everyone)
                with suppress(TimeoutError):
                    await until(lambda: not self._still_owed(), self.patience, every=0.2)
            finally:
                everyone.cancel()
                self._bot.kill()
                with suppress(asyncio.CancelledError):
                    await everyone
        return self._audit()

    # The people.

    def _on(self, kind):
        """Yield the work of everyone who uses the bot on one platform."""
        server = self._discord if kind is DiscordChannel else self._slack
        games = [name for name in self._plans if name in PLANS]
        self._rng.shuffle(games)
        if self.release and kind is DiscordChannel:
            for name in set(games) - set(self.release[0].lacks):
                yield self._play(kind(server), name)
        names = itertools.cycle(games)
        for _ in range(min(len(games), _TABLES[kind])):
            yield self._keep_playing(kind, server, names)
        for name, regulars in (("daily", DailyPlayers), ("schedules", Organiser)):
            if name in self._plans:
                yield self._keep_coming(regulars, kind(server))

    async def _keep_playing(self, kind, server, names):
        if kind is DiscordChannel:
            await self._upgraded.wait()
        while True:
            name = next(names)
            if self.release and name in self.release[0].lacks:
                await self._upgraded.wait()
            await self._play(kind(server), name)
            if self._storm_is_over:
                return

    async def _play(self, channel, name):
        seed = f"{self._seed}/{name}/{len(self._parties)}"
        self._parties.append(party := Party(channel, PLANS[name], seed, self._bot, self._history))
        self._playing.add(party)
        await party.play()
        self._playing.remove(party)
        self.ledger.counts[f"finished: {name} on {channel.platform}"] += 1

    async def _keep_coming(self, kind, channel):
        await self._upgraded.wait()
        self._regulars.append(regulars := kind(channel, self._bot, self._history, self.ledger))
        await regulars.visit()
        while not self._storm_is_over:
            await regulars.visit()

    async def _until_over_or_overdue(self, everyone):
        since = time.time()
        while not everyone.done():
            await asyncio.wait([everyone], timeout=0.2)
            await self._slack.retry_unacked()
            if self._playing and all(party.overdue(since) > 0 for party in self._playing):
                return
        everyone.result()

    # The weather.

    async def _upgrade(self):
        """Let the old release play first, kill it in mid-game, and migrate its database."""
        if self.release:
            self._bot.source, self._bot.is_an_old_release = self.release[1], True
            await self._start()
            await asyncio.sleep(self._rng.uniform(0.3, 1) * _BEFORE_THE_UPGRADE)
            await self._kill()
            self.ledger.counts["games upgraded in mid-play"] = len(self._on_disk())
            self._bot.source, self._bot.is_an_old_release = self._source, False
            await self._start()
            await self._kill()
        if "daily" in self._plans:
            self._regulars.append(
                DailyPosts(self._discord, self._history, self.ledger, self._kills + 1)
            )
        self._upgraded.set()

    async def _start(self):
        self._bot.start()
        await until(lambda: self._discord.sockets and self._slack.sockets, 120, every=0.02)
        await self._slack.retry_unacked()

    async def _kill(self):
        self._bot.kill()
        await until(lambda: not (self._discord.sockets or self._slack.sockets))

    async def _storm(self):
        rng = self._rng
        for kill in range(1, self._kills + 1):
            if rng.random() < 0.1:
                self._bot.start()
                await asyncio.sleep(rng.uniform(0.3, 2.5))  # It may be anywhere in starting up.
            else:
                await self._start()
                is_calm = rng.random() < _CALM_SPELLS
                await asyncio.sleep(rng.uniform(8, 16) if is_calm else rng.uniform(0.2, 2))
                if rng.random() < 0.25:
                    await self._drop_sockets()
            if not self._bot.is_alive:
                self.ledger.faults.append(("crashed", f"the process ended before kill {kill}"))
            await self._kill()
            self.progress(f"kill {kill} of {self._kills}, {len(self._parties)} games begun")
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

    # The audit.

    def _on_disk(self):
        return [channel for (channel,) in self._history.rows("SELECT channel FROM games")]

    def _still_owed(self):
        """List the games, the notices and the jobs that the bot should have finished by now."""
        due = f"due_at < {time.time() + 20}"
        notices = self._history.rows(f"SELECT key FROM notices WHERE is_pending AND {due}")
        jobs = self._history.rows(f"SELECT community FROM jobs WHERE name = 'daily' AND {due}")
        return [
            *(f"the game in {channel}" for channel in self._on_disk()),
            *(f"the notice {key}" for (key,) in notices),
            *(f"the Daily in {community}" for (community,) in jobs),
        ]

    def evidence(self):
        records = self._history.records()
        return (party.evidence(records) for party in self._parties)

    def _audit(self):
        ledger, history = self.ledger, self._history
        for evidence in self.evidence():
            if not ledger.audit(evidence):
                kept = self._folder / f"{evidence.channel}.json"
                kept.write_text(json.dumps(asdict(evidence), indent=1))
        for regulars in self._regulars:
            regulars.audit()
        ledger.counts["calls to Slack"] = len(self._slack.calls)
        for method, calls in self._slack.over_the_limit.items():
            ledger.faults.append(
                ("over a limit", f"{method} went over Slack's limit {calls} times")
            )
        ledger.faults += [("damaged", finding) for finding in history.damage()]
        for (channel,) in history.rows("SELECT channel FROM games WHERE set_aside"):
            ledger.faults.append(("damaged", f"the game in {channel} was set aside"))
        ledger.faults += [("stuck", f"{one} was never finished") for one in self._still_owed()]
        # The bot survives its own faults, and logs each as "KeyError while playing stories".
        logged = Counter(
            line for line in self._bot.log.read_text().splitlines() if "Error while" in line
        )
        ledger.faults += [("logged", line) for line in logged]
        return ledger
