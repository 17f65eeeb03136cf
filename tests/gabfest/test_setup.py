"""`gabfest setup`, against loopback servers for Discord and Slack."""

import json
import re
import stat

from yarl import URL

from adapters.slack.manifest import manifest
from tests.gabfest.program import finishes
from tests.servers.discord import LoopbackDiscord
from tests.servers.slack import LoopbackSlack


def without_tokens(environment):
    return {name: value for name, value in environment.items() if "TOKEN" not in name}


async def test_a_bad_token_is_asked_for_again_and_a_good_one_joins_the_file(tmp_path):
    (file := tmp_path / ".env").write_text("# Mine.\nOTHER=1\nDISCORD_TOKEN=old")
    async with LoopbackDiscord() as discord:
        token, env = discord.environment["DISCORD_TOKEN"], without_tokens(discord.environment)
        done = await finishes(tmp_path, "setup", stdin=f"?\nDiscord\n\nwrong\n {token} \n", **env)
        checked = await finishes(tmp_path, "doctor", **env)
    assert done.returncode == 0 and "refused DISCORD_TOKEN" in done.stdout
    assert "oauth2/authorize" in done.stdout and token not in done.stdout + done.stderr
    assert file.read_text().splitlines() == ["# Mine.", "OTHER=1", f"DISCORD_TOKEN='{token}'"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 and "The token is that of" in checked.stdout


async def test_slacks_link_carries_the_manifest_and_stopping_saves_nothing(tmp_path):
    async with LoopbackSlack() as slack:
        app, bot = (slack.environment[f"SLACK_{kind}_TOKEN"] for kind in ("APP", "BOT"))
        env = without_tokens(slack.environment)
        stopped = await finishes(tmp_path, "setup", stdin=f"slack\n{bot}\n{app}\n", **env)
        assert "swapped" in stopped.stdout and not (tmp_path / ".env").exists()
        done = await finishes(tmp_path, "setup", stdin=f"slack\n{app}\n{bot}\n", **env)
    link = URL(re.search(r"https://api\.slack\.com/apps\S+", done.stdout)[0], encoded=True)
    assert json.loads(link.query["manifest_json"]) == manifest(minimal=False)
    assert (stopped.returncode, done.returncode) == (1, 0) and bot in (
        tmp_path / ".env"
    ).read_text()
