"""`gabfest setup`, against loopback servers for Discord and Slack."""

import asyncio
import json
import os
import pty
import re
import ssl
import stat
import subprocess

from yarl import URL

from adapters.slack.manifest import manifest
from tests.gabfest.program import COMMAND, environment, finishes, gabfest
from tests.servers.discord import LoopbackDiscord
from tests.servers.slack import LoopbackSlack


def without_tokens(variables):
    return {name: value for name, value in variables.items() if "TOKEN" not in name}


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


def test_run_offers_it_only_to_a_person_at_the_keyboard(tmp_path):
    assert "No tokens are set" in gabfest(tmp_path, "run").stderr
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\nslack\n\x04")
    ends = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen([*COMMAND, "run"], cwd=tmp_path, env=environment(), **ends) as program:
        said = b""
        while b"Open this link" not in said:
            said += os.read(keyboard, 4096)
        program.kill()
    os.close(keyboard)
    os.close(terminal)
    assert b"Set up Discord or Slack now?" in said


async def test_doctor_tells_a_certificate_problem_from_a_network_one(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
    await asyncio.to_thread(
        subprocess.run, make.split(), cwd=tmp_path, capture_output=True, check=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    server = await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=tls)
    async with server, LoopbackDiscord() as discord:
        address = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        env = discord.environment | {"GABFEST_DISCORD__API_URL": address}
        assert (
            "does not trust its certificate" in (await finishes(tmp_path, "doctor", **env)).stdout
        )
