"""The real process, over real sockets, against loopback servers."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.gabfest.program import ROOT, last_words, running
from tests.servers.discord import GENERAL, TOKEN, LoopbackDiscord
from tests.servers.discord_payloads import text_in
from tests.servers.loopback import until
from tests.servers.slack import LoopbackSlack


async def test_a_story_with_a_receipt_survives_sigkill_and_stays_out_of_the_log(tmp_path):
    async with LoopbackDiscord() as discord:
        env = {**discord.environment, "GABFEST_LOG__LEVEL": "debug"}
        async with running(tmp_path, **env) as first:
            await discord.gab("play", game="stories")
            await discord.press("Start")
            receipt = await discord.submit(await discord.press("Write"), "A secret tale.")
            assert "Story saved" in text_in(receipt)
            first.kill()
            log = await last_words(first)
        await until(lambda: not discord.sockets)
        async with running(tmp_path, **env) as second:
            assert "A secret tale." in json.dumps(await discord.press("Write"))
            second.terminate()
            log += await last_words(second)
        assert second.returncode == 0 and len(discord.channels[GENERAL.channel]) == 2
        assert "resumed 1 games" in log and "secret" not in log and TOKEN not in log


async def test_a_refused_discord_token_is_one_line(tmp_path):
    async with LoopbackDiscord() as discord:
        env = {**discord.environment, "DISCORD_TOKEN": "hunter2"}
        async with running(tmp_path, **env) as process:
            (line,) = (await last_words(process)).splitlines()
    assert process.returncode == 1 and "refused DISCORD_TOKEN" in line and "hunter2" not in line


@pytest.mark.parametrize(
    ("tokens", "named"),
    [
        ({"SLACK_BOT_TOKEN": "xoxb-hunter2"}, "refused SLACK_BOT_TOKEN"),
        ({"SLACK_APP_TOKEN": "xapp-hunter2"}, "refused SLACK_APP_TOKEN"),
        ({"SLACK_APP_TOKEN": ""}, "SLACK_APP_TOKEN is not set"),
        ({"SLACK_BOT_TOKEN": "xapp-hunter2", "SLACK_APP_TOKEN": "xoxb-hunter2"}, "swapped"),
    ],
)
async def test_a_bad_slack_token_is_one_line(tmp_path, tokens, named):
    async with LoopbackSlack() as slack, running(tmp_path, **slack.environment | tokens) as process:
        (line,) = (await last_words(process)).splitlines()
    assert process.returncode == 1 and named in line and "hunter2" not in line


@pytest.mark.parametrize("outage", ["slack", "discord", "discord's gateway"])
async def test_one_process_serves_both_and_one_outage_stops_neither(tmp_path, outage):
    async def opens_on_slack():
        await slack.connected()
        await slack.command(slack.add_user("Ann"), "CGAMES", "play stories")
        assert await until(lambda: "work rules" in json.dumps(slack.messages))

    async def opens_on_discord():
        assert "table is open" in json.dumps(await discord.gab("play", game="stories"))

    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        slack.channels["CGAMES"] = True
        slack.down, discord.down = outage == "slack", outage == "discord"
        discord.gateway_down = outage == "discord's gateway"
        first, second = (opens_on_discord, opens_on_slack)[:: 1 if slack.down else -1]
        oauth = {"SLACK_CLIENT_ID": "1", "SLACK_CLIENT_SECRET": "2"}
        async with running(
            tmp_path, **discord.environment, **slack.environment, **oauth
        ) as process:
            await first()
            await until(lambda: slack.turned_away or discord.turned_away)
            slack.down = discord.down = discord.gateway_down = False
            await second()
            process.terminate()
            log = await last_words(process)
    assert process.returncode == 0 and "Unclosed" not in log


async def test_the_procfile_runs_the_bot_whatever_else_is_in_the_folder(tmp_path):
    for name in ("bot", "storage", "adapters", "discord"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('Somebody else’s program')")
    kind, _, line = (ROOT / "Procfile").read_text().partition(": ")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    async with LoopbackDiscord() as discord:
        shell = ["sh", "-c", f"exec {line}"]
        async with running(tmp_path, shell, **discord.environment, PATH=path) as process:
            assert "table is open" in json.dumps(await discord.gab("play", game="stories"))
            process.terminate()
            log = await last_words(process)
    assert (kind, process.returncode) == ("worker", 0) and "opened stories" in log
