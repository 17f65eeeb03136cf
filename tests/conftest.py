import gc
import ipaddress
import logging
import os
import random
import secrets
import shutil
import socket
from contextlib import aclosing, asynccontextmanager
from random import Random

import pytest
from hypothesis import settings

from adapters.voice.speaker import Speaker
from bot.coordinator.coordinator import load_words
from storage.store import SqlStore
from tests import postgres, voice
from tests.party import browser
from tests.rooms.discord import discord_room
from tests.rooms.plain import PlainRoom
from tests.rooms.slack import slack_room

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _words():
    load_words()
    gc.freeze()  # Or each collection would walk every library and every test.
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _same_deals_every_run(monkeypatch, request):
    monkeypatch.setattr(secrets, "randbits", Random(request.node.name).getrandbits)
    random.seed(request.node.name)  # For the jitter of retries.


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # Away from a developer's own .env.
    for name in list(os.environ):
        if (
            name.startswith(("GABFEST_", "DISCORD_", "SLACK_", "DATABASE_"))
            or "proxy" in name.lower()
        ):
            monkeypatch.delenv(name)
    strays = []

    def guarded(real, host_of):
        def call(*args, **kwargs):
            host = host_of(args)
            if not _is_loopback(host):
                strays.append(host)
                raise OSError(f"A test tried to reach {host}")
            return real(*args, **kwargs)

        return call

    monkeypatch.setattr(socket.socket, "connect", guarded(socket.socket.connect, lambda a: a[1][0]))
    monkeypatch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda a: a[0]))
    yield
    assert not strays


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@pytest.fixture(autouse=True)
def _no_quiet_faults(request, caplog):
    """The bot survives its own faults, so a test has to look in the log for them."""
    yield
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(errors)


@asynccontextmanager
async def plain_room(path):
    room = PlainRoom(path)
    await room.boot()
    yield room
    await room.kill()


ROOMS = {"plain": plain_room, "discord": discord_room, "slack": slack_room}


def pytest_xdist_auto_num_workers():
    """Tests of the real process mostly wait for it, and leave a core idle."""
    return os.cpu_count() + 2


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


def pytest_terminal_summary(terminalreporter):
    if not postgres.SERVER:
        terminalreporter.write_line(postgres.SKIPPED)
    if not browser.CHROMIUM:
        terminalreporter.write_line(browser.SKIPPED)
    if not voice.FOLDER:
        terminalreporter.write_line(voice.SKIPPED)


@pytest.fixture
async def speaker(tmp_path):
    if not voice.FOLDER:
        pytest.skip(voice.SKIPPED)
    async with aclosing(Speaker(tmp_path / "clips", voice.FOLDER)) as speaker:
        yield speaker


async def _migrated(location):
    await (await SqlStore.open(str(location))).close()
    return location


@pytest.fixture(scope="session")
def _empty_sqlite(tmp_path_factory):
    return postgres.run_apart(_migrated(tmp_path_factory.mktemp("db") / "empty.db"))


@pytest.fixture(scope="session")
def _empty_postgres():
    with postgres.new_database() as url:
        yield postgres.run_apart(_migrated(url))


@pytest.fixture
def postgres_url(_empty_postgres):
    with postgres.new_database(like=_empty_postgres) as url:
        yield url


@pytest.fixture
def database(request, tmp_path, _empty_sqlite):
    """Its path or URL. It is a copy, since migrating one for every test would add half a minute."""
    if getattr(request, "param", "sqlite") == "postgres":
        return request.getfixturevalue("postgres_url")
    return str(shutil.copy(_empty_sqlite, tmp_path / "gabfest.db"))


@pytest.fixture
async def table(database):
    """For the rules, and for what no platform changes."""
    async with plain_room(database) as room:
        yield room


@pytest.fixture(params=["discord", "slack"])
async def room(request, database):
    """For scenarios that must hold on every chat platform."""
    async with ROOMS[request.param](database) as room:
        yield room


@pytest.fixture
async def server(database):
    async with discord_room(database) as room:
        yield room


@pytest.fixture
async def workspace(database):
    async with slack_room(database) as room:
        yield room
