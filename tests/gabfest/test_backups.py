import asyncio
import itertools
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.messages.refusal import Refusal
from bot.ports.store import Changes, Claim, StoreError
from gabfest import backups
from gabfest.settings import Settings
from storage import copying
from storage.sqlite import Sqlite
from storage.store import SqlStore
from tests.gabfest.program import COMMAND, ROOT, finishes, last_words, running
from tests.servers.discord import LoopbackDiscord
from tests.servers.loopback import until
from tests.storage.test_store import saved


def using(location):
    return Settings.model_validate({"database": {"url": str(location)}})


@pytest.mark.both_databases
async def test_a_backup_made_in_mid_game_is_restored_and_played_on(tmp_path, database):
    async def keeps_writing(discord, form):
        for number in itertools.count():
            await discord.submit(form, f"Tale {number}.", user=str(100 + number % 50))
            await asyncio.sleep(0.01)

    async with LoopbackDiscord() as discord:
        async with running(tmp_path, **discord.environment, DATABASE_URL=database):
            await discord.gab("play", game="stories")
            await discord.press("Start")
            await discord.submit(form := await discord.press("Write"), "My tale.")
            busy = asyncio.create_task(keeps_writing(discord, form))
            made = await finishes(tmp_path, "backup", "friday.db", DATABASE_URL=database)
            busy.cancel()
        assert "1 running game and 0 finished" in made.stdout and "throwaway" not in made.stdout
        assert (tmp_path / "friday.db").stat().st_mode & 0o077 == 0
        restored = await finishes(tmp_path, "restore", "friday.db", DATABASE_URL="new.db")
        assert restored.returncode == 0
        await until(lambda: not discord.sockets)
        async with running(tmp_path, **discord.environment, DATABASE_URL="new.db"):
            assert "My tale." in json.dumps(await discord.press("Write"))


async def test_a_backup_replaces_nothing_unless_told_to(tmp_path, database):
    earlier = tmp_path / "earlier.db"
    earlier.write_text("keep me")
    wrong = {database: "itself", earlier: "--overwrite", tmp_path: "folder"}
    for file, fix in {**wrong, tmp_path / "no/where.db": "Cannot write"}.items():
        with pytest.raises((Refusal, StoreError), match=fix):
            await backups.back_up(using(database), Path(file), overwrite=file != earlier)
    with pytest.raises(StoreError, match="has no games"):
        await backups.back_up(using(database), earlier, overwrite=True)
    assert earlier.read_text() == "keep me"
    async with await SqlStore.open(database) as store:
        await store.save(saved("g"), Changes())
    await backups.back_up(using(database), earlier, overwrite=True)
    assert earlier.read_bytes().startswith(b"SQLite")


@pytest.mark.both_databases
async def test_a_restore_that_could_lose_anything_is_refused(tmp_path, database):
    source, settings = tmp_path / "old.db", using(database)
    for contents, fix in ((None, "is no file"), (b"", "empty"), (b"x" * 999, "not a database")):
        if contents is not None:
            source.write_bytes(contents)
        with pytest.raises((Refusal, StoreError), match=fix):
            await backups.restore(settings, source)
    source.unlink()
    async with await SqlStore.open(str(source)) as old:
        await old.save(saved("g"), Changes())
    for location in (str(source), database):
        async with await SqlStore.open(location) as bot:
            await bot.claims.take([Claim("slack", "T1")])
            with pytest.raises(StoreError, match="Stop it"):
                await backups.restore(settings, source)
    await backups.restore(settings, source)
    with pytest.raises(StoreError, match="already holds"):
        await backups.restore(settings, source)


async def test_an_old_read_only_database_is_copied_and_not_changed(tmp_path):
    released = (ROOT / "tests/releases/0.1.0.sqlite3").read_bytes()
    (folder := tmp_path / "live").mkdir()
    (live := folder / "gabfest.db").write_bytes(released)
    live.chmod(0o444)
    await backups.back_up(using(live), tmp_path / "copy.db", overwrite=False)
    assert live.read_bytes() == released and list(folder.iterdir()) == [live]
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0004",)]
        assert copy.execute("SELECT 1 FROM games").fetchone()


async def test_in_the_wrong_folder_a_backup_fails_and_makes_nothing(tmp_path):
    done = await finishes(tmp_path, "backup", "friday.db")
    assert done.returncode == 1 and "working folder" in done.stderr and not list(tmp_path.iterdir())


async def test_a_full_disk_under_the_copy_is_not_blamed_on_the_database(tmp_path):
    live = shutil.copy(ROOT / "tests/releases/0.1.0.sqlite3", tmp_path / "gabfest.db")
    limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh", *COMMAND]
    async with running(tmp_path, [*limited, "backup", "friday.db"]) as process:
        assert "Cannot write friday.db" in await last_words(process)
    assert list(tmp_path.iterdir()) == [live]


@pytest.mark.parametrize("missing", [1, 100, 4096, 5000])
async def test_a_backup_that_was_cut_short_is_refused(tmp_path, missing):
    whole = (ROOT / "tests/releases/0.3.0.sqlite3").read_bytes()
    (cut := tmp_path / "cut.db").write_bytes(whole[:-missing])
    async with await SqlStore.open(str(tmp_path / "new.db")) as store:
        with pytest.raises(StoreError, match=r"cut\.db"):
            await copying.restore(cut, store)
        assert await store.is_empty()


async def test_a_backup_deletes_the_draft_of_one_that_was_killed_but_not_of_one_under_way(tmp_path):
    old, new = tmp_path / ".gabfest-draft-old", tmp_path / ".gabfest-draft-new"
    for draft in (old, new):
        draft.mkdir()
        (draft / "backup.db").touch()
    os.utime(old, (0, 0))
    source = Path(shutil.copy(ROOT / "tests/releases/0.3.0.sqlite3", tmp_path / "live.db"))
    await copying.back_up(Sqlite(source), tmp_path / "friday.db")
    assert list(tmp_path.glob(".gabfest-draft-*")) == [new]
