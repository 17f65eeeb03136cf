"""The real Discord adapter in this process, on the loopback server, for what simcord lacks."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
from discord.gateway import DiscordWebSocket

from adapters.discord.client import GabfestClient
from adapters.discord.service import use_addresses
from bot.dispatcher import Resources
from storage.store import opened
from tests.servers.discord import TOKEN


@asynccontextmanager
async def bot_on(server, database):
    """Yield the client once it is ready. Time is real."""
    addresses = (server.environment[f"GABFEST_DISCORD__{key}_URL"] for key in ("API", "GATEWAY"))
    with (
        patch.object(discord.http.Route, "BASE"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY"),
    ):
        use_addresses(*addresses)
        async with opened(database) as store:
            client = GabfestClient(Resources(store), guild_ready_timeout=0.05)
            serving = asyncio.create_task(client.start(TOKEN))
            try:
                await asyncio.sleep(0)
                await client.wait_until_ready()
                yield client
            finally:
                await client.dispatcher.stop()
                await client.time.wind_down(0.2)
                serving.cancel()
                await asyncio.gather(serving, return_exceptions=True)
                await client.close()
