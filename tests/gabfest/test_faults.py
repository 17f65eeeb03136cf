"""The real process, when its database fails or it is told to stop."""

import asyncio
import json
import resource
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from storage.store import SqlStore
from tests import postgres
from tests.gabfest.program import free_port, get, last_words, running
from tests.servers import discord_payloads as payloads
from tests.servers.discord import GENERAL, LoopbackDiscord
from tests.servers.loopback import until


@asynccontextmanager
async def locked(database, process):
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def full(database, process):
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the size of another process's files.")
    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)


def altered(setting, value, usual):
    @asynccontextmanager
    async def fault(database, process):
        await postgres.execute(f"ALTER DATABASE {postgres.name_of(database)} {setting} {value}")
        await postgres.cut_connections(database)
        yield
        await postgres.execute(f"ALTER DATABASE {postgres.name_of(database)} {setting} {usual}")

    return fault


FAULTS = {
    "locked": ("sqlite", locked),
    "full": ("sqlite", full),
    "read-only": ("postgres", altered("SET default_transaction_read_only =", "on", "off")),
    "down": ("postgres", altered("ALLOW_CONNECTIONS", "false", "true")),
}


async def writing(discord):
    await discord.gab("play", game="stories")
    await discord.press("Start")
    return await discord.press("Write")


@pytest.mark.parametrize(("database", "fault"), FAULTS.values(), ids=FAULTS, indirect=["database"])
async def test_a_move_that_is_not_saved_is_handed_back_and_play_goes_on(tmp_path, database, fault):
    port = free_port()
    async with LoopbackDiscord() as discord:
        env = {**discord.environment, "DATABASE_URL": database, "GABFEST_MONITOR__PORT": str(port)}
        async with running(tmp_path, **env) as process:
            form = await writing(discord)
            async with fault(database, process):
                reply, health = await asyncio.gather(
                    discord.submit(form, "A secret tale."), get(port, "healthz")
                )
            assert "could not save" in json.dumps(reply) and "A secret tale." in json.dumps(reply)
            assert health[0] == 503 and json.loads(health[1])["database"] == "cannot be written"
            assert "Story saved" in json.dumps(await discord.submit(form, "A secret tale."))
            assert await get(port, "healthz") == (200, '{"discord": "ok", "database": "ok"}')
            await discord.press("Done")
            await until(lambda: "A secret tale." in json.dumps(discord.channels["7"], default=list))
            process.terminate()
            log = await last_words(process)
    assert process.returncode == 0 and "was not saved" in log
    assert "secret" not in log and "throwaway" not in log


async def test_sigterm_in_a_rush_saves_every_story_that_it_gave_a_receipt_for(tmp_path, database):
    async with LoopbackDiscord() as discord, running(tmp_path, **discord.environment) as process:
        action, answers = (await writing(discord))["custom_id"], {}
        for player in map(str, range(100, 190)):
            story = payloads.form(action, f"Tale {player}.")
            answers[player] = await discord.interact(payloads.FORM, story, player, GENERAL)
        await answers["100"]
        process.terminate()
        await last_words(process)
    async with await SqlStore.open(database) as store:
        (game,) = await store.saved_games("discord")
    receipts = {
        p for p, a in answers.items() if a.done() and "Story saved" in json.dumps(a.result())
    }
    assert process.returncode == 0 and receipts == set(json.loads(game.state)["entries"])


async def test_sigterm_ends_it_though_the_database_is_locked(tmp_path, database):
    async with LoopbackDiscord() as discord, running(tmp_path, **discord.environment) as process:
        story = payloads.form((await writing(discord))["custom_id"], "My tale.")
        async with locked(database, process):
            answer = await discord.interact(payloads.FORM, story, "1", GENERAL)
            await discord.press("Write")  # Its answer shows that the story has arrived.
            process.terminate()
            await last_words(process)
    assert process.returncode == 0 and "could not save" in json.dumps(answer.result())


async def test_the_metrics_follow_a_game_and_an_outage(tmp_path):
    async def metrics():
        lines = (await get(port, "metrics"))[1].replace('platform="discord"', "").splitlines()
        return {name: float(value) for name, value in (s.split() for s in lines if s[0] != "#")}

    port = free_port()
    async with LoopbackDiscord() as discord:
        async with running(tmp_path, **discord.environment, GABFEST_MONITOR__PORT=str(port)):
            await writing(discord)
            well = await metrics()
            discord.down = discord.gateway_down = True
            await discord.interact(payloads.COMMAND, payloads.command("pause", {}), "1", GENERAL)
            await until(lambda: discord.turned_away > 2)
            await discord.drop_sockets()
            while (health := await get(port, "healthz"))[0] == 200:
                await asyncio.sleep(0.01)
            unwell = await metrics()
            async with running(
                tmp_path, **discord.environment, GABFEST_MONITOR__PORT=str(port)
            ) as second:
                (line,) = (await last_words(second)).splitlines()
    assert well["gabfest_live_games{}"] == well['gabfest_moves_total{kind="command",}'] == 1
    assert well["gabfest_answer_seconds_count{}"] == 3 and well["gabfest_connected{}"] == 1
    assert well["gabfest_platform_errors_total{}"] == 0 < unwell["gabfest_platform_errors_total{}"]
    assert unwell["gabfest_delivery_backlog{}"] >= 2 and unwell["gabfest_connected{}"] == 0
    assert json.loads(health[1])["discord"] == "not connected" and "Change monitor.port" in line
