"""What 0.3.0 stored must keep working. test_releases.py plays its games to their ends."""

import shutil
from pathlib import Path

from bot.coordinator.context import Partition
from storage.store import opened
from tests.releases.test_releases import as_it_left_the_channels, rows, tables_in
from tests.rooms.plain import NOON

RELEASE = Path(__file__).with_name("0.3.0.sqlite3")
KINDS = "stories court soundalikes race together whosaid smuggle solitaire stud draw spokes"
KINDS += " spokes-solo relay show"


def test_it_has_a_running_game_of_each_kind():
    assert {game for (game,) in rows(RELEASE, "SELECT game FROM games")} == set(KINDS.split())


async def test_every_row_is_kept_when_it_is_opened(tmp_path):
    copy = Path(shutil.copy(RELEASE, tmp_path))
    async with opened(str(copy)):
        pass
    for table in set(tables_in(RELEASE)) - {"alembic_version"}:
        columns = ", ".join(column[1] for column in rows(RELEASE, f"PRAGMA table_info({table})"))
        query = f"SELECT {columns} FROM {table}"
        assert sorted(rows(copy, query)) == sorted(rows(RELEASE, query)), table


async def test_its_club_carries_on(tmp_path):
    club = as_it_left_the_channels(RELEASE, tmp_path)
    await club.boot(NOON + 7 * 3600 - 301)  # Just before the weekly game's reminder.
    ann, mod = club.person("Ann"), club.person("Mo", moderator=True)
    assert "🟩🟨⬛" in await ann.types("daily")
    assert "Game night champion" in await ann.types("stats")
    assert "gazebo" in await mod.types("packs review")
    assert "Restore 1" in (await mod.taps_through("Leaderboard", "Void a game")).buttons
    await club.time_passes(5)
    assert club.find("about to start here").text.endswith("you\n")  # The terminal's mention.
    assert "Stop reminding me" in mod.inbox[-1].buttons
    await club.kill()


async def test_a_dm_that_was_on_its_way_between_processes_is_entered(tmp_path):
    club = as_it_left_the_channels(RELEASE, tmp_path)
    club.partition = Partition(home=club.place.community)
    await club.boot(NOON)
    await club.time_passes(1)
    assert club.other_channel("far").game.entries["id-Jo"].text == "A story that was on its way."
    await club.kill()
