"""A host's data is safe with no effort: nothing is erased by mistake, and SQLite is copied."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bot.ports.events import Place
from bot.ports.store import StoreError
from bot.ports.timekeeper import VirtualTimekeeper
from gabfest.database import backend_of, why_it_may_be_wiped, why_it_would_be_wiped
from gabfest.housekeeping import make_daily_copies
from gabfest.settings import Settings, load_settings
from storage.store import SqlStore, opened
from tests.gabfest.program import COMMAND, ROOT, finishes, last_words, logs, running
from tests.rooms.plain import NOON
from tests.servers.discord import GENERAL, LoopbackDiscord
from tests.servers.loopback import until
from tests.servers.slack import TEAM, LoopbackSlack

DAY = 24 * 3600
RELEASED = ROOT / "tests/releases/0.2.0.sqlite3"


def column(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return [value for (value,) in connection.execute(query)]


async def store_communities(database, *communities, departed=False):
    async with opened(database) as store:
        for community in communities:
            await store.communities.save_settings(community, "{}")
            if departed:
                await store.communities.note_departure(community, time.time() - DAY)


def communities_in(database, table="settings"):
    return column(database, f"SELECT community FROM {table} ORDER BY 1")


# Erasing.


async def test_only_a_server_that_discord_confirms_is_gone_is_erased(tmp_path, database):
    await store_communities(database, "discord:5", "discord:6", "discord:8", departed=True)
    await store_communities(database, "discord:9")
    async with opened(database) as store:
        await store.communities.serve("discord", "99", ())
    async with LoopbackDiscord() as discord:
        discord.guilds, discord.unavailable, discord.gateway_down = {"5", "8"}, {"8"}, True
        async with running(tmp_path, **discord.environment) as process:
            await until(lambda: discord.turned_away)
            assert len(communities_in(database)) == 4
            discord.gateway_down = False
            assert "discord:9" in await logs(process, "marked for erasure")
            assert "discord:6" in await logs(process, "Erased")
    assert communities_in(database) == ["discord:5", "discord:8", "discord:9"]
    assert communities_in(database, "departures") == ["discord:9"]


@pytest.mark.parametrize(
    ("answer", "kept"), [(None, True), ("invalid_auth", True), ("account_inactive", False)]
)
async def test_a_workspace_is_erased_only_if_it_is_still_uninstalled(
    tmp_path, database, answer, kept
):
    await store_communities(database, f"slack:{TEAM}", departed=True)
    async with LoopbackSlack() as slack:
        slack.faults["auth.test"] += [503, answer]
        async with running(tmp_path, **slack.environment) as process:
            await (last_words(process) if answer else slack.connected())
    assert bool(communities_in(database)) is kept


async def test_an_uninstalled_workspace_is_erased_by_a_bot_that_has_only_discord(
    tmp_path, database
):
    await store_communities(database, f"slack:{TEAM}", departed=True)
    async with LoopbackDiscord() as discord, running(tmp_path, **discord.environment) as process:
        await logs(process, f"Erased slack:{TEAM}")
    assert not communities_in(database)


# Which application a database serves.


async def test_a_second_application_is_refused_and_can_take_over_without_loss(tmp_path, database):
    async with LoopbackDiscord() as live, LoopbackDiscord() as test_bot:
        test_bot.application["id"], test_bot.guilds = "100", {"6"}
        async with running(tmp_path, **live.environment):
            await live.gab("play", game="stories")
            beside_it = await finishes(tmp_path, "run", **test_bot.environment)
        after_it = await finishes(tmp_path, "run", **test_bot.environment)
        for refused in (beside_it, after_it):
            assert refused.returncode == 1 and "gabfest run --take-over 100" in refused.stderr
        assert "--take-over" in (await finishes(tmp_path, "doctor", **test_bot.environment)).stdout

        for flags in (["--take-over", "100"], []):
            async with running(tmp_path, [*COMMAND, "run", *flags], **test_bot.environment) as bot:
                await logs(bot, "ready in 1 server")
                await test_bot.gab("help", where=GENERAL._replace(guild="6"))
    assert communities_in(database, "games") == ["discord:5"]
    assert not communities_in(database, "departures") and not test_bot.messages


@pytest.mark.parametrize(("servers", "adopts"), [({"5", "6", "7"}, True), ({"5", "6", "1"}, False)])
async def test_a_database_adopts_an_application_in_more_than_half_of_its_servers(
    tmp_path, database, servers, adopts
):
    await store_communities(database, *(f"discord:{number}" for number in (5, 6, 7, 8)))
    async with LoopbackDiscord() as discord:
        discord.guilds = servers
        async with running(tmp_path, **discord.environment) as process:
            await logs(process, "ready in" if adopts else "is in 2 of them")
    assert column(database, "SELECT value FROM facts") == (["99"] if adopts else [])


# Copies.


async def test_a_copy_is_made_before_a_migration_and_the_log_says_where(tmp_path):
    shutil.copy(RELEASED, tmp_path / "gabfest.db")
    done = await finishes(tmp_path, "leaderboard")
    (copy,) = (tmp_path / "backups").iterdir()
    assert str(copy) in done.stderr and copy.stat().st_mode & 0o077 == 0
    assert column(copy, "SELECT version_num FROM alembic_version") == ["0011"]
    assert column(copy, "SELECT id FROM games") == column(
        tmp_path / "gabfest.db", "SELECT id FROM games"
    )


async def test_if_that_copy_fails_nothing_is_migrated(tmp_path):
    shutil.copy(RELEASED, live := tmp_path / "gabfest.db")
    (tmp_path / "backups").write_text("A file is in the way.")
    with pytest.raises(StoreError, match=r"not migrated.*backups\.folder"):
        await SqlStore.open(str(live))
    assert live.read_bytes() == RELEASED.read_bytes()


def settings_for(database, **backups):
    return Settings.model_validate({"database": {"url": database}, "backups": backups})


async def runs_for(days, settings, since=NOON):
    """Keep house for this long, and return the names of the daily copies."""
    clock = VirtualTimekeeper(since)
    async with opened(backend_of(settings)) as store:
        clock.spawn(make_daily_copies(store, clock))
        await clock.advance(days * DAY + 1)
        await clock.wind_down(0)
        return [copy.path.name for copy in store.backend.copies.existing() if copy.is_daily]


async def test_there_is_a_copy_for_each_day_and_only_ours_expire(tmp_path, database):
    await store_communities(database, "discord:5")
    (folder := tmp_path / "elsewhere").mkdir()
    theirs = [folder / "friday.db", folder / "gabfest.db-daily-20200101T000000Z.db"]
    for file in theirs:
        shutil.copy(database, file)
    settings = settings_for(database, folder="elsewhere", days=3)
    backend_of(settings).copies.copy_before_migration(NOON)
    names = await runs_for(5, settings)
    assert names == [f"gabfest.db-daily-202601{day}T120000Z.db" for day in (18, 19, 20)]
    assert communities_in(folder / names[-1]) == ["discord:5"]
    assert len(list(folder.glob("*before-migration*"))) == 1
    assert (
        await runs_for(8, settings_for(database, folder="elsewhere", days=0), NOON + 5 * DAY) == []
    )
    assert sorted(folder.iterdir()) == theirs


@pytest.mark.logs_errors
async def test_a_daily_copy_that_fails_is_in_the_log_and_in_doctor(tmp_path, database, caplog):
    await store_communities(database, "discord:5")
    (tmp_path / "backups").write_text("A file is in the way.")
    assert await runs_for(0, settings_for(database)) == []
    assert "The daily copy failed" in caplog.text
    assert "FIX  database  The daily copy is failing" in (await finishes(tmp_path, "doctor")).stdout
    (tmp_path / "backups").unlink()
    assert len(await runs_for(0, settings_for(database))) == 1
    assert not backend_of(settings_for(database)).copies.why_failing()


@pytest.mark.parametrize("source", ["none", "old", "current"])
async def test_doctor_foresees_that_a_file_is_in_the_way_of_the_copies(tmp_path, database, source):
    (folder := tmp_path / "host").mkdir()
    if source != "none":
        shutil.copy(RELEASED if source == "old" else database, folder / "gabfest.db")
    (folder / "taken").write_text("A file is in the way.")
    before = sorted(folder.iterdir())
    done = await finishes(folder, "doctor", GABFEST_BACKUPS__FOLDER="taken/copies")
    (fault,) = (line for line in done.stdout.splitlines() if line.startswith("FIX  database"))
    assert f"{folder / 'taken'} is not a folder" in fault
    assert "will copy" not in done.stdout
    assert sorted(folder.iterdir()) == before


@pytest.mark.logs_errors
async def test_a_failure_is_forgotten_once_the_file_in_the_way_is_moved(tmp_path, database, caplog):
    await store_communities(database, "discord:5")
    (tmp_path / "backups").write_text("A file is in the way.")
    await runs_for(0, settings_for(database))
    assert f"{tmp_path / 'backups'} is not a folder" in caplog.text
    assert "Make room" not in caplog.text
    (tmp_path / "backups").unlink()
    assert not backend_of(settings_for(database)).copies.why_failing()


@pytest.mark.logs_errors
async def test_a_failure_is_reported_only_for_the_folder_that_had_it(tmp_path, database):
    await store_communities(database, "discord:5")
    (tmp_path / "backups/gabfest.db-daily-20260115T120000Z.db").mkdir(parents=True)
    await runs_for(0, settings_for(database))
    assert backend_of(settings_for(database)).copies.why_failing()
    assert not backend_of(settings_for(database, folder="elsewhere")).copies.why_failing()


async def test_the_running_bot_makes_a_copy_and_forget_me_says_when_it_expires(tmp_path, database):
    await store_communities(database, "discord:5")
    async with LoopbackDiscord() as discord:
        async with running(tmp_path, **discord.environment, GABFEST_BACKUPS__DAYS="10") as process:
            assert str(tmp_path / "backups") in await logs(process, "The daily copy")
            assert "within 10 days" in json.dumps(await discord.gab("forget-me"))


# Where the database is.


async def test_run_refuses_the_default_file_on_a_host_that_wipes_its_disk(tmp_path):
    refused = await finishes(
        tmp_path,
        "run",
        DISCORD_TOKEN="OTk.a.b",
        DYNO="worker.1",
        GABFEST_DISCORD__API_URL="http://127.0.0.1:9/api",
    )
    assert refused.returncode == 1 and "Set DATABASE_URL" in refused.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("host", ["DYNO", "RENDER", "RAILWAY_PROJECT_ID", "FLY_APP_NAME"])
def test_setting_database_url_is_the_way_past_that(tmp_path, monkeypatch, host):
    shutil.copy(ROOT / "config.example.toml", tmp_path / "config.toml")
    assert not why_it_would_be_wiped(load_settings())
    monkeypatch.setenv(host, "yes")
    assert why_it_would_be_wiped(load_settings())
    monkeypatch.setenv("DATABASE_URL", "gabfest.db")
    assert not why_it_would_be_wiped(load_settings())


@pytest.mark.parametrize("url", ["gabfest.db", "sqlite:///data/games.db"])
async def test_run_and_doctor_warn_of_a_relative_file_on_such_a_host(tmp_path, url):
    async with LoopbackDiscord() as discord:
        env = discord.environment | {"DYNO": "worker.1", "DATABASE_URL": url}
        done = await finishes(tmp_path, "doctor", **env)
        assert "note database  This hosting service (Heroku or Dokku) wipes its disk" in done.stdout
        assert done.returncode == 0
        async with running(tmp_path, **env) as process:
            assert "WARNING" in await logs(process, "wipes its disk")
            await logs(process, "connected")


def test_a_full_path_gets_no_such_warning_and_nor_does_another_host(tmp_path, monkeypatch):
    assert not why_it_may_be_wiped(settings_for("games.db"))
    monkeypatch.setenv("DYNO", "worker.1")
    assert not why_it_may_be_wiped(settings_for(str(tmp_path / "games.db")))


@pytest.mark.parametrize("command", ["doctor", "leaderboard"])
async def test_in_the_wrong_folder_nothing_is_created_and_the_path_is_given(tmp_path, command):
    done = await finishes(tmp_path, command, DATABASE_URL="data/gabfest.db")
    assert f"no database at {tmp_path / 'data/gabfest.db'}" in done.stdout + done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("is_new", [True, False])
async def test_only_its_owner_can_read_the_database(tmp_path, is_new):
    if not is_new:
        shutil.copy(RELEASED, tmp_path / "live.db")
        (tmp_path / "live.db").chmod(0o644)
    async with opened(str(tmp_path / "live.db")) as store:
        await store.communities.note_channel(Place("discord:5", "7"), was_open=True)
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.glob("live.db*")}
    assert modes == dict.fromkeys(("live.db", "live.db-wal", "live.db-shm"), 0o600)
