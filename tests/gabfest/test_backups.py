import asyncio
import itertools
import json
from pathlib import Path

import pytest

from bot.messages.refusal import Refusal
from bot.ports.store import Changes, Claim, StoreError
from gabfest import backups
from gabfest.settings import Settings
from storage.store import SqlStore
from tests.gabfest.program import finishes, running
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
    with pytest.raises(Refusal, match="has no games"):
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
