"""What 0.1.0 stored, and what people typed to it, must keep working."""

import json
import shutil
from pathlib import Path

import pytest

from bot.coordinator.context import Partition
from bot.ports.events import Press
from tests.gabfest.program import gabfest
from tests.releases.offered import typed_names
from tests.releases.test_releases import as_it_left_the_channels
from tests.rooms.party import person_at
from tests.rooms.plain import NOON, PlainRoom

FROZEN = Path(__file__).with_name("0.1.0")


def frozen(name):
    return (FROZEN / name).read_text("utf-8").splitlines()


@pytest.fixture
async def club(tmp_path):
    club = PlainRoom(shutil.copy(FROZEN.with_name("0.1.0.sqlite3"), tmp_path))
    club.partition = Partition(home=club.place.community)
    await club.boot(NOON)
    yield club
    await club.kill()


def test_every_command_option_flag_and_setting_is_still_there():
    assert set(frozen("typed.txt")) - set(typed_names()) == set()


@pytest.mark.parametrize(
    ("command", "stdin", "keys"),
    [
        (
            "simulate race --json",
            "",
            "game finished rounds scores winners longest_round_seconds most_posts_in_a_round",
        ),
        ("leaderboard --json", "", "community rank player name points wins games"),
        ("packs export stories --json", "", "word points meaning forms kind"),
        ("packs export court --json", "", "edges kind"),
        ("packs export soundalikes --json", "", "clue answer level category also hints"),
        (
            "check",
            '{"game": "stories", "words": {"otter": 1}, "text": "An otter."}\n'
            '{"game": "court", "hand": ["wild", "wild"], "text": "Otters swim."}\n'
            '{"game": "court", "hand": ["wild"], "text": "Otters swim."}\n'
            '{"game": "soundalikes", "clue": "Sage Ease", "answer": "say cheese", "text": "?"}\n',
            "points doubling uses legal cards reading reason verdict",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_every_json_key_is_still_printed(tmp_path, command, stdin, keys):
    shutil.copy(FROZEN.with_name("0.1.0.sqlite3"), tmp_path / "gabfest.db")
    printed = gabfest(tmp_path, *command.split(), stdin=stdin).stdout.splitlines()
    assert set(keys.split()) <= {key for line in printed for key in json.loads(line)}


async def test_every_button_that_it_posted_still_names_a_move(club):
    for action in frozen("buttons.txt"):
        _, game_id, step, *_ = action.split("|")
        table = club.dispatcher.coordinator.index.by_game.get(game_id)
        if table and table.game.step == int(step):
            host = person_at(table.game, table.game.roster.host)
            reply = await club.dispatcher.handle(Press(table.place, host, action))
            assert getattr(reply, "key", "") not in ("stale", "fault", "no_move"), action
    write = "g|000000000001|2|write|"
    room = club.other_channel("000000000001")
    form = await room.person("Ann").click(None, write)
    assert write in frozen("buttons.txt")
    assert "Story saved" in await room.person("Ann").fills(form, "An old button.")


async def test_its_messages_are_edited_once_to_match_todays_drawing(tmp_path):
    club = as_it_left_the_channels(FROZEN.with_name("0.1.0.sqlite3"), tmp_path)
    await club.boot(NOON)
    await club.time_passes(5)
    assert 100 < club.chat.edits <= len(club.chat.messages)
    assert "Write" in " ".join(club.other_channel("000000000001").find("write a story").buttons)
    await club.kill()
