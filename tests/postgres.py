"""Databases on the PostgreSQL that .ci/with-postgres starts."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import asyncpg
import pytest

SERVER = os.environ.get("TEST_POSTGRES_URL")
SKIPPED = "The PostgreSQL tests were skipped. To run them: .ci/with-postgres make test"


def run_apart(work):
    """From code that is not async, whether or not a loop is running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


async def execute(statement, url=f"{SERVER}/postgres"):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


def name_of(url):
    return url.rpartition("/")[2]


async def cut_connections(url):
    """As a restart of the server would."""
    ours = f"FROM pg_stat_activity WHERE datname = '{name_of(url)}'"
    await execute(f"SELECT pg_terminate_backend(pid, 5000) {ours}")


@contextmanager
def new_database(like=None):
    if not SERVER:
        pytest.skip(SKIPPED)
    name = f"test_{uuid.uuid4().hex}"
    run_apart(execute(f"CREATE DATABASE {name} TEMPLATE {name_of(like or 'template1')}"))
    try:
        yield f"{SERVER}/{name}"
    finally:
        run_apart(execute(f"DROP DATABASE {name} WITH (FORCE)"))
