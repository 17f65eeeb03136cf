import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, event, text

from bot.events import Place
from bot.store import Changes, Placing, Result, SavedGame, Setup, Standing, StoreError
from storage.database import open_engine
from storage.schema import metadata
from storage.store import SqlStore
from tests.gabfest.program import ROOT


def saved(game_id):
    return SavedGame(game_id, Place("discord:1", game_id), "stories", "{}", "{}")


@pytest.fixture
async def engine(tmp_path):
    engine = await open_engine(f"sqlite:///{tmp_path}/new folder/g.db")
    yield engine
    await engine.dispose()


async def test_a_new_database_is_durable_and_matches_the_schema(engine):
    async with engine.connect() as connection:
        assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await connection.scalar(text("PRAGMA synchronous")) == 2
    with create_engine(f"sqlite:///{engine.url.database}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize(
    ("change", "fix"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "Upgrade Gabfest"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, change, fix):
    path = tmp_path / "g.db"
    await (await SqlStore.open(str(path))).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=DELETE")
        database.execute(change)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=fix):
        await SqlStore.open(str(path))
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


async def test_saves_that_arrive_together_share_a_commit(engine):
    commits, store = [], SqlStore(engine)
    event.listen(engine.sync_engine, "commit", commits.append)
    await asyncio.gather(*(store.save(saved(f"g{n}"), Changes()) for n in range(50)))
    assert len(commits) == 1 and len(await store.saved_games("discord")) == 50
    assert await store.saved_games("slack") == []


async def test_a_save_is_all_or_nothing(engine):
    store = SqlStore(engine)
    broken = Result("g", "stories", "{}", 5, (Placing("a", None, 1, True, 9),))
    with pytest.raises(StoreError):
        await store.save(saved("g"), Changes(seen={"stories": ["yak"]}, result=broken))
    assert not await store.saved_games("discord") and await store.communities.setups(
        ["discord:1"]
    ) == {"discord:1": Setup()}


async def test_a_result_counts_once_under_the_latest_name(engine):
    store = SqlStore(engine)
    for game_id, name, when in (("g1", "Ann", 5), ("g1", "Ann", 6), ("g2", "Annie", 7)):
        result = Result(game_id, "stories", "{}", when, (Placing("a", name, 2, True, 9),))
        await store.save(saved(game_id), Changes(result=result))
    board = await store.memory.standings("discord:1", game=None, since=0, top=10)
    assert board == [Standing(1, "a", "Annie", points=4, wins=2, games=2)]
    assert await store.memory.standings("discord:1", game="court", since=0, top=10) == []


async def test_the_first_schema_is_migrated_with_its_rows(tmp_path):
    path = tmp_path / "g.db"
    with create_engine(f"sqlite:///{path}").begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "storage/migrations"))
        command.upgrade(config, "0001")
        row = "'g', 'a', 'discord:1', 'stories', 5, 'Ann', 2, 1, 9"
        connection.exec_driver_sql(f"INSERT INTO placings VALUES ({row})")
    store = await SqlStore.open(str(path))
    board = await store.memory.standings("discord:1", game=None, since=0, top=10)
    assert board == [Standing(1, "a", "Ann", 2, 1, 1)] and not await store.communities.departures()
    await store.close()
