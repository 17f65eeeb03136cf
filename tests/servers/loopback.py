"""What the loopback servers share."""

import asyncio

from aiohttp import web


class Loopback:
    def __init__(self):
        self.app = web.Application()
        self.sockets = []
        self.down, self.turned_away = False, 0

    async def __aenter__(self):
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self.drop_sockets()
        await self._runner.cleanup()

    async def drop_sockets(self):
        sockets, self.sockets = self.sockets, []
        for socket in sockets:
            await socket.close(code=1011)


async def until(condition, seconds=30):
    """Wait for something that happens on the far side of a socket."""
    async with asyncio.timeout(seconds):
        while not (outcome := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return outcome
