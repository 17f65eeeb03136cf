"""What the loopback servers share."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from aiohttp import web

HANG_UP = "hang up"
"""The work is done, but the answer never arrives."""


@dataclass
class Weather:
    """Seeded trouble. Each number is the share of calls or events that it befalls."""

    rng: Random = field(default_factory=Random)
    faults: float = 0
    delays: float = 0
    repeats: float = 0
    suffered: Counter = field(default_factory=Counter)

    def _strikes(self, share, name):
        struck = self.rng.random() < share
        self.suffered[name] += struck
        return struck

    async def delay(self):
        if self.delays and self._strikes(self.delays, "delays"):
            await asyncio.sleep(self.rng.uniform(0.02, 0.4))

    def fault(self):
        faults = (429, 500, 503, HANG_UP) if self.faults else ()
        return next((f for f in faults if self._strikes(self.faults / 4, str(f))), None)

    def copies(self):
        return 3 if self.repeats and self._strikes(self.repeats, "repeated events") else 1


class Loopback:
    def __init__(self):
        self.app = web.Application()
        self.sockets = []
        self.down, self.turned_away = False, 0
        self.weather = Weather()
        self.ever_posted = defaultdict(list)
        """By channel, each of the bot's messages as it was first posted, even if since deleted."""
        self.listeners = {}
        """Called with each private reply as it arrives, by whatever it is addressed to."""

    def _tell(self, address, message):
        if message and (listener := self.listeners.get(address)):
            listener(message)

    async def __aenter__(self):
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self.drop_sockets()
        await self._runner.cleanup()

    async def drop_sockets(self):
        sockets, self.sockets = self.sockets, []
        for socket in sockets:
            await socket.close(code=1011)


async def until(condition, seconds=30, every=0.002):
    """Wait for something that happens on the far side of a socket."""
    async with asyncio.timeout(seconds):
        while not (outcome := condition()):
            await asyncio.sleep(every)
    return outcome
