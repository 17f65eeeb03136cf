"""The real process, over real sockets, against loopback servers."""

import json

from tests.gabfest.program import last_words, running
from tests.servers.discord import TOKEN, LoopbackDiscord
from tests.servers.loopback import until


async def test_a_story_with_a_receipt_survives_sigkill_and_stays_out_of_the_log(tmp_path):
    async with LoopbackDiscord() as discord:
        env = {**discord.environment, "GABFEST_LOG__LEVEL": "debug"}
        async with running(tmp_path, **env) as first:
            await discord.gab("play", game="stories")
            await discord.press("Start")
            receipt = await discord.submit(await discord.press("Write"), "A secret tale.")
            assert "Story saved" in receipt["embeds"][0]["title"]
            first.kill()
            log = await last_words(first)
        await until(lambda: not discord.sockets)
        async with running(tmp_path, **env) as second:
            assert "A secret tale." in json.dumps(await discord.press("Write"))
            second.terminate()
            log += await last_words(second)
        assert second.returncode == 0 and len(discord.messages) == 2
        assert "resumed 1 games" in log and "secret" not in log and TOKEN not in log


async def test_a_refused_discord_token_is_one_line(tmp_path):
    async with LoopbackDiscord() as discord:
        env = {**discord.environment, "DISCORD_TOKEN": "hunter2"}
        async with running(tmp_path, **env) as process:
            (line,) = (await last_words(process)).splitlines()
    assert process.returncode == 1 and "refused DISCORD_TOKEN" in line and "hunter2" not in line
