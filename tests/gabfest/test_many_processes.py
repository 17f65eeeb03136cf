"""Real processes that share a database."""

import json
from contextlib import AsyncExitStack

import pytest

from adapters.discord.sharding import Shards
from storage.store import SqlStore
from tests import postgres
from tests.gabfest.program import free_port, get, last_words, logs, running
from tests.servers.discord import ANN, LoopbackDiscord, dms_of
from tests.servers.discord_payloads import Where
from tests.servers.loopback import until
from tests.servers.slack import LoopbackSlack

BOB = "2"
ON_SHARD_0, ON_SHARD_1 = Where(str(2 << 22), "10"), Where(str(3 << 22), "11")


def words(message):
    return json.dumps(message, default=list, ensure_ascii=False)


async def answer_to(discord, player, text):
    inbox = discord.channels[dms_of(player).channel]
    before = len(inbox)
    await discord.say(text, player, dms_of(player))
    return words(await until(lambda: inbox[before:]))


async def start(discord, where, host, *guests):
    await discord.gab("play", host, where, game="stories", options="rounds=1")
    for guest in guests:
        await discord.press("Join", guest, where)
    inboxes = [discord.channels[dms_of(player).channel] for player in (host, *guests)]
    before = sum(map(len, inboxes))
    await discord.press("Start", host, where)
    await until(lambda: sum(map(len, inboxes)) == before + len(inboxes))


async def test_dms_reach_a_game_on_another_shard_even_while_it_is_replaced(tmp_path, postgres_url):
    async with LoopbackDiscord() as discord, AsyncExitStack() as processes:

        async def shard(number):
            env = {"GABFEST_DISCORD__SHARD_COUNT": "2", "GABFEST_DISCORD__SHARDS": str(number)}
            env |= {**discord.environment, "DATABASE_URL": postgres_url}
            return await processes.enter_async_context(running(tmp_path, **env))

        discord.guilds = {ON_SHARD_0.guild, ON_SHARD_1.guild}
        zero, one = await shard(0), await shard(1)
        await start(discord, ON_SHARD_1, ANN, BOB)
        await until(lambda: discord.hears(None))
        assert "Story saved" in await answer_to(discord, ANN, "Ann's first tale.")

        # A button in a DM opens its form, though the game is in the other process.
        form = await discord.press("Write", ANN, dms_of(ANN))
        assert "Ann's first tale." in words(form)
        assert "Story saved" in words(await discord.submit(form, "Ann's tale.", ANN, dms_of(ANN)))

        # Someone with a game in each process is asked which.
        await start(discord, ON_SHARD_0, ANN)
        assert "Which is this for?" in await answer_to(discord, ANN, "Ann's last tale.")
        assert "Story saved" in words(
            await discord.press("2. Stories in #room11", ANN, dms_of(ANN))
        )

        one.kill()
        await until(lambda: not discord.hears(ON_SHARD_1.guild))
        assert "I have kept this" in await answer_to(discord, BOB, "Bob's tale.")
        await shard(1)
        await until(lambda: "Story saved" in words(discord.channels[dms_of(BOB).channel][-1]))
        for _ in ("writing", "review"):
            posted = len(discord.channels[ON_SHARD_1.channel])
            await discord.gab("skip", ANN, ON_SHARD_1)
            await until(lambda posted=posted: len(discord.channels[ON_SHARD_1.channel]) > posted)
        await until(lambda: "Rematch" in discord.buttons(ON_SHARD_1))
        await logs(zero, "ready in 1 server")
        zero.terminate()
        await last_words(zero)
    shown = [words(message["components"]) for message in discord.channels[ON_SHARD_1.channel]]
    for once in ("Ann's last tale.", "Bob's tale.", "write a story", "final scores"):
        assert sum(once in message for message in shown) == 1
    assert "tale" not in words(discord.channels[ON_SHARD_0.channel])
    async with await SqlStore.open(postgres_url) as store:
        assert not await store.communities.departures() and not await store.mail.waiting()


@pytest.mark.both_databases
async def test_a_second_process_waits_and_then_takes_over(tmp_path, database):
    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        env = {**discord.environment, **slack.environment, "DATABASE_URL": database}
        async with running(tmp_path, **env) as first:
            await discord.gab("play", game="stories")
            await slack.connected()
            async with running(tmp_path, **env) as second:
                waits = [await logs(second, "Another process is serving") for _ in range(2)]
                assert "slack T1" in "".join(waits) and "discord shard 0 of 1" in "".join(waits)
                assert discord.identifies == len(slack.sockets) == 1
                first.kill()
                await until(lambda: discord.identifies == 2 and discord.sockets)
                await discord.press("Start")
                await until(lambda: "Write" in discord.buttons(Where("5", "7")) and slack.sockets)
    assert len(discord.channels["7"]) == 2


async def test_one_that_was_replaced_while_cut_off_stops(tmp_path, postgres_url):
    async with LoopbackDiscord() as discord:
        async with running(tmp_path, **discord.environment, DATABASE_URL=postgres_url) as process:
            await discord.gab("play", game="stories")
            await postgres.execute("UPDATE claims SET holder = 'a successor'", postgres_url)
            log = await last_words(process)
    assert process.returncode == 1 and "took over" in log.splitlines()[-1]


async def test_too_few_shards_is_one_line(tmp_path):
    async with LoopbackDiscord() as discord:
        discord.fewest_shards = 2
        env = {**discord.environment, "GABFEST_LOG__LEVEL": "error"}
        async with running(tmp_path, **env) as process:
            (line,) = (await last_words(process)).splitlines()
    assert process.returncode == 1 and "Raise discord.shard_count" in line


async def test_a_spare_is_healthy_while_it_waits_and_stops_cleanly(tmp_path, database):
    port = free_port()
    env = {"GABFEST_DISCORD__SHARD_COUNT": "2", "GABFEST_MONITOR__PORT": str(port)}
    async with LoopbackDiscord() as discord, await SqlStore.open(database) as first:
        await first.claims.take(Shards().claims())
        async with running(tmp_path, **discord.environment, **env) as spare:
            await logs(spare, "Another process is serving")
            assert await get(port, "healthz") == (
                200,
                '{"discord": "standing by", "database": "ok"}',
            )
            spare.terminate()
            await last_words(spare)
    assert spare.returncode == 0


async def test_a_database_that_is_read_only_at_start_is_one_line(tmp_path, postgres_url):
    name = postgres.name_of(postgres_url)
    await postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    async with LoopbackDiscord() as discord:
        async with running(tmp_path, **discord.environment, DATABASE_URL=postgres_url) as process:
            (line,) = (await last_words(process)).splitlines()
    assert name in line and "writable" in line and "throwaway" not in line
