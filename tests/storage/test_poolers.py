"""PostgreSQL through a real PgBouncer."""

import os
import shutil
import socket
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bot.ports.store import Changes, Claim, StoreError
from storage.store import SqlStore
from tests.gabfest.program import free_port, running
from tests.servers.loopback import until
from tests.storage.test_store import saved


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def pooled(url, mode):
    server, port = urlsplit(url), free_port()
    program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        (folder / "pool.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = users\npool_mode = {mode}\n"
        )
        user = ["-u", "nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        async with running(folder, [program, "-q", *user, "pool.ini"]):
            await until(lambda: is_listening(port))
            yield url.replace(f":{server.port}/", f":{port}/")


async def test_a_session_pooler_works(postgres_url):
    async with pooled(postgres_url, "session") as url, await SqlStore.open(url) as first:
        await first.save(saved("g"), Changes())
        async with await SqlStore.open(url) as second:
            assert await first.claims.take([Claim("slack", "T1")])
            assert not await second.claims.take([Claim("slack", "T1")])
            assert await second.count_games() == (1, 0)


async def test_a_transaction_pooler_is_refused_by_name(postgres_url):
    async with pooled(postgres_url, "transaction") as url:
        with pytest.raises(StoreError, match="transaction pooler"):
            await SqlStore.open(url)
