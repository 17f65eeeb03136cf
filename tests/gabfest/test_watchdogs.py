"""Coming back when a library's own way of reconnecting never will."""

import asyncio
import json
import re
import sys

import pytest

from tests.gabfest.program import free_port, get, last_words, logs, running
from tests.servers.discord import LoopbackDiscord
from tests.servers.loopback import until
from tests.servers.slack import LoopbackSlack

# The real program, with a watchdog that waits for one second.
IMPATIENT = (
    sys.executable,
    "-c",
    "import runpy, adapters.shared.service as service; service.OFFLINE_LIMIT = 1;"
    "runpy.run_module('gabfest', run_name='__main__')",
    "run",
)


async def health_becomes(port, status):
    async with asyncio.timeout(30):
        while (await get(port, "healthz"))[0] != status:
            await asyncio.sleep(0.02)


@pytest.mark.parametrize("shards", ["1", "2"])
async def test_a_resume_address_that_stays_down(tmp_path, shards):
    port = free_port()
    async with LoopbackDiscord() as discord:
        env = {"GABFEST_MONITOR__PORT": str(port), "GABFEST_DISCORD__SHARD_COUNT": shards}
        async with running(tmp_path, IMPATIENT, **discord.environment, **env) as process:
            await discord.gab("play", game="stories")
            await health_becomes(port, 200)
            discord.resume_down = True
            await discord.drop_sockets()
            await health_becomes(port, 503)
            assert "resuming" in await logs(process, "Connecting afresh")
            await health_becomes(port, 200)
            assert "You're in" in json.dumps(await discord.press("Join", user="2"))


async def test_a_spent_socket_address(tmp_path):
    port = free_port()
    async with LoopbackSlack() as slack:
        slack.channels["CGAMES"], env = True, {"GABFEST_MONITOR__PORT": str(port)}
        async with running(tmp_path, IMPATIENT, **slack.environment, **env) as process:
            await slack.connected()
            await health_becomes(port, 200)
            slack.sockets_refused = 1
            await slack.drop_sockets()
            await health_becomes(port, 503)
            assert "refused" in await logs(process, "Connecting afresh")
            await health_becomes(port, 200)
            await slack.command(slack.add_user("Ann"), "CGAMES", "play stories")
            assert await until(lambda: "who's in" in json.dumps(slack.messages))


@pytest.mark.parametrize(
    ("path", "refusal"), [("commands", (403, 50001)), ("commands", (429, 0)), ("@me", (429, 0))]
)
async def test_a_refusal_from_discord_at_the_start_stops_neither_platform(tmp_path, path, refusal):
    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        discord.refusals[path] = refusal
        async with running(tmp_path, **discord.environment, **slack.environment) as process:
            await until(lambda: discord.turned_away and slack.sockets)
            discord.refusals.clear()
            assert "table is open" in json.dumps(await discord.gab("play", game="stories"))
            process.terminate()
            log = await last_words(process)
    assert (
        process.returncode == 0
        and re.search(f"HTTP {refusal[0]}.*Retrying", log)
        and "TOKEN" not in log
    )
