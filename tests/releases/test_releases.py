"""What any release stored must open, whole, and its games must play to their end."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adapters.terminal.headless import Message
from bot.engine.upgrades import upgraded
from bot.games.catalogue import GAMES
from bot.messages.panels import Panel
from gabfest import __version__
from storage import copying
from storage.store import SqlStore
from tests.rooms.party import does, moves_of, sends
from tests.rooms.plain import NOON, PlainRoom

RELEASES = sorted(
    Path(__file__).parent.glob("*.sqlite3"), key=lambda path: [*map(int, path.stem.split("."))]
)
releases = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)


def rows(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(query).fetchall()


def tables_in(path):
    return [name for (name,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]


async def plays_a_phase(room):
    """Everyone plays as a computer would, and the host skips whatever wait is left."""
    game, step = room.game, room.game.step
    if not game.started:
        await does(room, game.roster.host, "start")
    for player in game.phase.awaited(game):
        for move in moves_of(room.game, player) if room.game.step == step else ():
            await sends(room, move)
    if room.game.step == step:
        await does(room, room.game.roster.host, "skip")


async def play_out(room):
    for _ in range(500):
        if room.game.ending:
            return room.game
        await plays_a_phase(room)
    raise AssertionError(f"{room.game.name} is stuck in {room.phase}")


def as_it_left_the_channels(release, folder):
    """Its database, and a chat that holds each message which it had posted."""
    club = PlainRoom(shutil.copy(release, folder))
    for channel, posts in rows(release, "SELECT channel, posts FROM games"):
        for message in (post["message"] for post in json.loads(posts).values()):
            place = club.other_channel(channel).place
            club.chat.messages[message] = Message(message, place, Panel("As it was posted"))
    return club


def test_the_first_has_a_running_game_of_each_kind():
    kinds = {game for (game,) in rows(RELEASES[0], "SELECT game FROM games")}
    assert len(kinds) == 11 and kinds <= set(GAMES)


def test_this_version_has_left_its_database():
    assert RELEASES[-1].stem == __version__, "run: python -m tests.releases.make"


def test_no_table_of_the_newest_is_empty():
    """A migration that loses a table's rows can be noticed only if the table has some."""
    newest = RELEASES[-1]
    empty = [name for name in tables_in(newest) if not rows(newest, f"SELECT 1 FROM {name}")]
    assert empty == [], "tests/releases/make.py must store a row in each of these"


@releases
def test_every_saved_field_is_upgraded_to_one_that_the_game_has(release):
    for name, saved in rows(release, "SELECT game, state FROM games"):
        assert upgraded(name, json.loads(saved)).keys() <= GAMES[name].model_fields.keys()


@releases
async def test_it_opens_whole_and_every_game_ends(release, tmp_path):
    club = as_it_left_the_channels(release, tmp_path)
    await club.boot(NOON)
    ann, mod = club.person("Ann"), club.person("Mo", moderator=True)
    assert "1 win in 1 game" in await ann.types("leaderboard stories")
    assert "Ann" in await ann.types("fame") and "your best is" in await ann.types("stats")
    assert "pets" in await mod.types("packs") and "timer=90" in await mod.types("settings")
    assert "19:00" in await mod.types("schedule")
    rooms = [club.other_channel(name) for (name,) in rows(release, "SELECT channel FROM games")]
    assert all(room.game for room in rooms)
    games = await asyncio.gather(*map(play_out, rooms))
    assert [game.name for game in games if not game.won] == []
    assert all("Rematch" in room.last.buttons for room in rooms)
    await club.kill()


async def test_the_club_of_0_2_0_carries_on(tmp_path):
    club = as_it_left_the_channels(Path(__file__).parent / "0.2.0.sqlite3", tmp_path)
    await club.boot(NOON)
    ann, mod = club.person("Ann"), club.person("Mo", moderator=True)
    assert "🟩🟨⬛" in await ann.types("daily") and "gazebo" in await mod.types("packs review")
    assert "I do not DM" in await club.person("Bob").types("dms")
    await club.time_passes(7 * 3600 + 1)
    assert club.find("about to start here").text.endswith("you\n")  # The terminal's mention.
    assert "Stop reminding me" in mod.inbox[-1].buttons
    await club.kill()


@pytest.mark.parametrize("phase", ["teams", "team_heat", "answer"])
async def test_soundalikes_that_began_with_steals_keeps_its_scores_and_is_told(phase, tmp_path):
    release = Path(__file__).parent / "0.2.0.sqlite3"
    games = rows(release, "SELECT channel, state FROM games WHERE game = 'soundalikes'")
    states = {channel: json.loads(state) for channel, state in games}
    channel = next(name for name, state in states.items() if state["phase_name"] == phase)
    club = as_it_left_the_channels(release, tmp_path)
    await club.boot(NOON)
    room = club.other_channel(channel)
    assert room.game.scores == states[channel]["scores"]
    while room.phase != "team_heat":
        await plays_a_phase(room)
    assert "every puzzle now counts" in room.last
    assert f"puzzle {2 if phase == 'answer' else 1} of 6" in room.last
    await club.kill()


@pytest.mark.parametrize("name", ["stories", "court"])
async def test_a_round_that_was_being_voted_on_is_scored_by_the_one_rule(name, tmp_path):
    release = Path(__file__).parent / "0.2.0.sqlite3"
    channel, saved = next(
        (channel, state)
        for channel, text in rows(release, f"SELECT channel, state FROM games WHERE game='{name}'")
        if (state := json.loads(text))["phase_name"] == "review"
        and state["options"]["scoring"] == "votes"
    )
    club = as_it_left_the_channels(release, tmp_path)
    await club.boot(NOON)
    await club.time_passes(5)
    await club.restart()
    room = club.other_channel(channel)
    assert room.game.scores == saved["scores"]
    posted = [str(one.panel.text) for one in club.chat.messages.values() if one.place == room.place]
    (told,) = [text for text in posted if "I have been upgraded" in text]
    assert "10 points a vote" in told
    while not any(entry.sum for entry in room.game.entries.values()):
        await plays_a_phase(room)
    assert all(entry.points in range(0, 11, 2) for entry in room.game.entries.values())
    await club.kill()


@releases
async def test_no_message_is_posted_twice(release, tmp_path):
    club = as_it_left_the_channels(release, tmp_path)
    posted = list(club.chat.messages)
    await club.boot(NOON)
    await club.time_passes(5)
    await club.restart()
    # A night that was saved between games gains the card with the next game's rules, if it has
    # none, and a game whose scoring has changed says so.
    kept = [
        key
        for key, message in club.chat.messages.items()
        if key in posted
        or not (
            message.panel.pings
            or "Next: " in message.panel.title
            or "I have been upgraded" in str(message.panel.text)
        )
    ]
    new = [message for key, message in club.chat.messages.items() if key not in posted]
    lacks_the_card = release.stem in ("0.1.0", "0.2.0")
    assert sum("Next: " in message.panel.title for message in new) == lacks_the_card
    assert kept == posted and len(posted) > len(rows(release, "SELECT id FROM games"))
    await club.kill()


@releases
@pytest.mark.both_databases
async def test_every_row_survives_a_restore_and_a_backup(release, database, tmp_path):
    before, backup = release.read_bytes(), tmp_path / "backup.db"
    async with await SqlStore.open(database) as store:
        await copying.restore(release, store)
        await copying.back_up(store.backend, backup)
    # Appointments become jobs and notices, which the club tests. A claim belongs to one process.
    left_behind = {"alembic_version", "appointments", "claims"}
    rewritten = {("results", "options"), ("settings", "settings"), ("schedules", "days")}
    for table in set(tables_in(release)) - left_behind:
        names = [column[1] for column in rows(release, f"PRAGMA table_info({table})")]
        columns = ", ".join(name for name in names if (table, name) not in rewritten)
        query = f"SELECT {columns} FROM {table}"
        assert sorted(rows(backup, query)) == sorted(rows(release, query))
    kept = dict(rows(backup, "SELECT community, settings FROM settings"))
    for community, settings in rows(release, "SELECT community, settings FROM settings"):
        if "weekdays" in (daily := (expected := json.loads(settings)).get("daily") or {}):
            days = "01234" if daily.pop("weekdays") else "0123456"
            daily |= {"days": days, "channel": expected["home"]}
        assert json.loads(kept[community]) == expected
    kept = dict(rows(backup, "SELECT id, options FROM results"))
    for result, options in rows(release, "SELECT id, options FROM results"):
        assert json.loads(options).items() <= json.loads(kept[result]).items()  # It may gain some.
    assert release.read_bytes() == before
