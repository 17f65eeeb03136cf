import asyncio
import sqlite3
from contextlib import aclosing, closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from bot.ports.communities import Setup
from bot.ports.events import Place
from bot.ports.history import Placing, Record, Result, Standing
from bot.ports.store import Changes, SavedGame, StoreError
from storage.database import backend_for
from storage.schema import metadata
from storage.store import SqlStore
from tests import postgres
from tests.gabfest.program import ROOT

both_databases = pytest.mark.both_databases


def saved(game_id):
    return SavedGame(game_id, Place("discord:1", game_id), "stories", "{}", "{}")


@pytest.fixture
async def store(database):
    async with await SqlStore.open(database) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgres"])
def blank(request, tmp_path):
    """A database that has never been migrated."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/new folder/g.db"
    else:
        with postgres.new_database() as url:
            yield (
                url.replace("postgresql://", "postgres://")
                + "?sslmode=prefer&channel_binding=prefer"
            )


async def test_a_new_database_is_durable_and_matches_the_schema(blank):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    durable = {
        "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }
    async with await SqlStore.open(blank) as store:
        for question, answer in durable[store.runner.engine.name].items():
            assert await store.runner.read(text(question)) == [(answer,)]
        assert await store.runner.run(differences) == []


@both_databases
@pytest.mark.parametrize(
    ("change", "fix"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "Upgrade Gabfest"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused(store, database, change, fix):
    await store.runner.commit(lambda connection: connection.execute(text(change)))
    with pytest.raises(StoreError, match=fix):
        await SqlStore.open(database)


async def test_a_refused_file_is_left_untouched(tmp_path):
    path = tmp_path / "g.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="another program"):
        await SqlStore.open(str(path))
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@both_databases
async def test_saves_that_arrive_together_share_a_commit(store):
    commits = []
    event.listen(store.runner.engine, "commit", commits.append)
    await asyncio.gather(*(store.save(saved(f"g{n}"), Changes()) for n in range(50)))
    assert len(commits) == 1 and len(await store.saved_games("discord")) == 50
    assert await store.saved_games("slack") == []


@both_databases
async def test_one_bad_row_costs_no_other_game_its_save_and_is_not_quoted(store):
    bad = Record("g1.1.1", "stories", "", "", "a", None, "A secret tale.", 1, 0)
    saves = (store.save(saved(f"g{n}"), Changes(records=[bad] * (n == 1))) for n in range(3))
    first, fault, last = await asyncio.gather(*saves, return_exceptions=True)
    assert first is last is None and isinstance(fault, StoreError) and "secret" not in str(fault)
    assert sorted(game.id for game in await store.saved_games("discord")) == ["g0", "g2"]


@both_databases
async def test_entries_are_found_by_how_their_reference_starts(store):
    references = ["g.1.1", "g.1.12", "g.11.2", "g1.1.1"]
    records = [Record(one, "stories", "", "", "a", "Ann", "Hi.", 1, 0) for one in references]
    await store.save(saved("g"), Changes(records=records))
    for start, count in (("g", 3), ("g.1", 2), ("g.1.1", 1)):
        found = await store.history.records("discord:1", start)
        assert [record.reference for record in found] == references[:count]


@both_databases
async def test_a_save_is_all_or_nothing(store):
    broken = Result("g", "stories", "{}", 5, (Placing("a", None, 1, True, 9),))
    with pytest.raises(StoreError):
        await store.save(saved("g"), Changes(seen={"stories": ["yak"]}, result=broken))
    assert not await store.saved_games("discord") and await store.communities.setups(
        ["discord:1"]
    ) == {"discord:1": Setup()}


@both_databases
async def test_a_result_counts_once_under_the_latest_name(store):
    for game_id, name, when in (("g1", "Ann", 5), ("g1", "Ann", 6), ("g2", "Annie", 7)):
        result = Result(game_id, "stories", "{}", when, (Placing("a", name, 2, True, 9),))
        await store.save(saved(game_id), Changes(result=result))
    board = await store.history.standings("discord:1", game=None, since=0, top=10)
    assert board == [Standing(1, "a", "Annie", points=4, wins=2, games=2)]
    assert await store.history.standings("discord:1", game="court", since=0, top=10) == []


async def test_the_first_schema_is_migrated_with_its_rows(blank):
    def first_schema(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "storage/migrations"))
        command.upgrade(config, "0001")
        row = "'g', 'a', 'discord:1', 'stories', 5, 'Ann', 2, 1, 9"
        connection.exec_driver_sql(f"INSERT INTO placings VALUES ({row})")

    async with aclosing(backend_for(blank).runner()) as runner:
        await runner.commit(first_schema)
    store = await SqlStore.open(blank)
    board = await store.history.standings("discord:1", game=None, since=0, top=10)
    assert board == [Standing(1, "a", "Ann", 2, 1, 1)] and not await store.communities.departures()
    await store.close()
