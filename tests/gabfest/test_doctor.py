"""`gabfest doctor`, and what any command says of a database that it cannot use."""

import json

import pytest

from bot.ports.store import StoreError
from gabfest.packs import folder_packs
from gabfest.settings import load_settings
from storage.store import SqlStore
from tests import postgres
from tests.gabfest.program import ROOT, finishes, free_port
from tests.servers.discord import LoopbackDiscord
from tests.servers.slack import LoopbackSlack


def to_fix(result):
    lines = (line.split(maxsplit=2) for line in result.stdout.splitlines())
    return [(topic, text) for verdict, topic, text in lines if verdict == "FIX"]


async def test_all_is_well_and_no_socket_is_opened(tmp_path, database):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/pets.csv").write_text("word\ncat\ndog\n")
    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        result = await finishes(tmp_path, "doctor", **discord.environment, **slack.environment)
    assert (result.returncode, result.stderr, discord.identifies) == (0, "", 0)
    for said in ("0 running games", "pets has 2 cards", "in 1 server", "every scope"):
        assert said in result.stdout


def test_a_file_in_the_packs_folder_is_read_as_an_upload_is(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/pets.csv").write_text("word,forms,definition\nox,oxen/oxes,a bull\n")
    (card,) = folder_packs(load_settings())["pets"].cards
    assert card.forms == ("oxen", "oxes")
    assert card.meaning == "a bull"


async def test_every_fault_is_named_with_its_fix(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/pets.csv").write_text("word,points\ncat,7\n")
    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        discord.grants_message_content, discord.guilds = False, set()
        discord.application["interactions_endpoint_url"] = "https://example.com/hook"
        slack.scopes.remove("reactions:read")
        env = {**discord.environment, **slack.environment, "GABFEST_DISCORD__READ_CHAT": "true"}
        result = await finishes(tmp_path, "doctor", **env, DYNO="worker.1")
    fixes = [
        ("database", "Set DATABASE_URL to a PostgreSQL"),
        ("packs", "gabfest packs check"),
        ("discord", "Message Content intent. Switch it on"),
        ("discord", "Interactions Endpoint URL"),
        ("discord", "in no server. Add it with https://"),
        ("slack", "lacks these scopes: reactions:read. Add them"),
    ]
    for (topic, text), (about, fix) in zip(to_fix(result), fixes, strict=True):
        assert topic == about and fix in text
    assert (result.returncode, result.stderr) == (1, "6 things to fix.\n")


async def test_bad_tokens_and_an_unreachable_database_show_no_secret(tmp_path):
    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        secrets = {
            "DISCORD_TOKEN": "hunter2",
            "SLACK_APP_TOKEN": "xapp-hunter2",
            "DATABASE_URL": f"postgres://ann:hunter2@127.0.0.1:{free_port()}/games",
        }
        env = discord.environment | slack.environment | secrets
        result = await finishes(tmp_path, "doctor", **env)
    faults = dict(to_fix(result))
    assert "nothing is listening there" in faults["database"]
    assert "refused DISCORD_TOKEN" in faults["discord"]
    assert "refused SLACK_APP_TOKEN" in faults["slack"]
    assert "hunter2" not in result.stdout + result.stderr


async def test_an_outage_and_too_few_shards(tmp_path):
    async with LoopbackDiscord() as discord, LoopbackSlack() as slack:
        slack.down, discord.fewest_shards = True, 3
        discord.application["approximate_guild_count"] = 2600
        result = await finishes(tmp_path, "doctor", **discord.environment, **slack.environment)
    faults = dict(to_fix(result))
    assert "shard_count = 3" in faults["discord"] and "cannot be reached" in faults["slack"]


@pytest.mark.parametrize(
    ("url", "fix"),
    [
        ("mysql://ann:hunter2@127.0.0.1/games", "look like sqlite:///"),
        ("postgres:/ann:hunter2@127.0.0.1/games", "look like sqlite:///"),
        ("ann:hunter2@127.0.0.1/games", "look like sqlite:///"),
        ("host=127.0.0.1 password=hunter2", "look like sqlite:///"),
        ("postgres://ann:hunter2@127.0.0.1:port/games", "should look like postgresql://"),
        ("postgres://ann:12/hunter2@127.0.0.1/games", "/ as %2F"),
        ("postgres://ann:x@hunter2@127.0.0.1/games", "@ as %40"),
        ("postgres://ann:12#hunter2@127.0.0.1/games", "# as %23"),
        ("postgres://ann:hunter2@127.0.0.1:{free}/games?sslmode=yes", "Check sslmode"),
        (
            "postgres://ann:hunter2@127.0.0.1:{free}/games?pgbouncer=true",
            "“pgbouncer”. Take it out",
        ),
        ("host=127.0.0.1 dbname=games", "look like sqlite:///"),
        (" 'postgresql+asyncpg://127.0.0.1:{free}/g?password=hunter2'\n", "nothing is listening"),
    ],
)
async def test_a_wrong_url_is_one_line_with_no_password(tmp_path, monkeypatch, url, fix):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreError, match=fix) as raised:
        await SqlStore.open(url.format(free=free_port()))
    assert "hunter2" not in str(raised.value) and "\n" not in str(raised.value)
    assert not list(tmp_path.iterdir())


async def test_a_wrong_password_or_database_name(postgres_url):
    user, _, address = postgres_url.rpartition("@")
    wrong = {
        f"{user}-hunter2@{address}": "refused the user or the password",
        f"{postgres.SERVER}/nowhere": "no database of that name",
    }
    for url, cause in wrong.items():
        with pytest.raises(StoreError, match=cause) as raised:
            await SqlStore.open(url)
        assert user not in str(raised.value)


async def test_a_minimal_slack_app_is_well_and_is_told_what_is_off(tmp_path):
    app = json.loads((await finishes(tmp_path, "slack-manifest", "--minimal")).stdout)
    async with LoopbackSlack() as slack:
        slack.scopes = app["oauth_config"]["scopes"]["bot"]
        result = await finishes(tmp_path, "doctor", **slack.environment)
    assert result.returncode == 0 and "guesses in chat" in result.stdout


@pytest.mark.parametrize("has_one", [True, False])
async def test_an_app_with_no_home_tab_is_well_and_is_told_what_it_would_add(tmp_path, has_one):
    async with LoopbackSlack() as slack:
        slack.has_home_tab = has_one
        result = await finishes(tmp_path, "doctor", **slack.environment)
    assert (result.returncode, "no Home tab" in result.stdout) == (0, not has_one)


async def test_it_leaves_an_earlier_versions_database_as_it_was(tmp_path):
    released = (ROOT / "tests/releases/0.1.0.sqlite3").read_bytes()
    (tmp_path / "gabfest.db").write_bytes(released)
    assert "from an earlier version" in (await finishes(tmp_path, "doctor")).stdout
    assert (tmp_path / "gabfest.db").read_bytes() == released
