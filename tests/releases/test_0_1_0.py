"""What 0.1.0 offered must keep working. The files in 0.1.0/ were written against it."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot.compat.paths import MOVED
from bot.coordinator.context import Partition
from bot.games.catalogue import GAMES
from bot.ports.events import Press
from gabfest.simulate import simulate
from tests.gabfest.program import ROOT, gabfest
from tests.releases.offered import parameters, typed_names
from tests.releases.test_releases import as_it_left_the_channels
from tests.rooms.party import person_at
from tests.rooms.plain import NOON, PlainRoom

FROZEN = Path(__file__).with_name("0.1.0")


def frozen(name):
    return (FROZEN / name).read_text("utf-8").splitlines()


def program(name):
    names = {"__name__": name}
    exec((FROZEN / f"{name}.txt").read_text("utf-8"), names)
    return names


@pytest.fixture
async def club(tmp_path):
    club = PlainRoom(shutil.copy(FROZEN.with_name("0.1.0.sqlite3"), tmp_path))
    club.partition = Partition(home=club.place.community)
    await club.boot(NOON)
    yield club
    await club.kill()


def test_every_command_option_flag_and_setting_is_still_there():
    assert set(frozen("typed.txt")) - set(typed_names()) == set()


def test_every_python_name_is_there_and_takes_what_it_took():
    for name, *then in map(str.split, frozen("python.txt")):
        now = parameters(resolve_name(name))
        kept, added = now[: len(then)], now[len(then) :]
        assert len(kept) == len(then), name
        assert all(new in (old, f"{old}?") for old, new in zip(then, kept, strict=True)), name
        assert not then or all(new.endswith("?") for new in added), name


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


async def test_its_documented_game_plays_to_its_end():
    game = program("headlines")["Headlines"]
    options = game.options_type().build("party", {"computers": "4"})
    (result,) = [result async for result in simulate(game, options, 1, seed=1)]
    assert result["finished"] and sum(result["scores"].values()) == 3 * 4


async def test_a_game_on_its_hooks_keeps_its_words_and_its_computer_players(table, monkeypatch):
    monkeypatch.setitem(GAMES, "toasts", program("toasts")["Toasts"])
    ann = table.person("Ann")
    assert "Raise a glass." in await ann.types("help games")
    await ann.types("play toasts rounds=1 computers=2")
    await ann.presses("Start")
    assert "write a toast" in table.last and "Glasses\nRaised." in table.last
    assert "To your toast!" in await ann.presses("Toast Ann", on=await ann.presses("Menu"))
    assert "Toast saved" in await ann.hands_in("To us.")
    assert (
        table.last.text.count("To absent batteries.") == 2
        and "Heckle" in table.find("To us.").buttons
    )
    await table.restart()
    await table.phase_runs_out()
    assert table.game.won and b"To us." in (await ann.types("book")).file


async def test_a_platform_of_ones_own_still_plays(table):
    lobby, dropped, reply, moves = await program("printer")["main"](table.store)
    assert lobby[0] == "🎉 Soundalikes race: who's in?" and "Say the clue aloud" in lobby[1]
    assert lobby[2:5] == ["Players (1): Ann", "Ann is host, and presses Start.", "The lobby closes"]
    assert lobby[5:] == ["Join", "Start", "Set up", "Add computers", "Menu"]
    assert dropped == [True, False] and reply.startswith("Yes!") and moves == 3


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


async def test_the_first_start_spreads_out_the_edits_of_its_messages(tmp_path):
    club = as_it_left_the_channels(FROZEN.with_name("0.1.0.sqlite3"), tmp_path)
    with closing(sqlite3.connect(club.path)) as database, database:
        # With an hour left, no game moves on or has its countdown changed.
        database.execute("UPDATE games SET state = json_set(state, '$.clock.length', 3600)")
        database.execute("DELETE FROM games WHERE game = 'soundalikes' OR game = 'race'")
        # A trial's countdown is now on its case, so that message of 0.1.0's is no longer drawn.
        database.execute("DELETE FROM games WHERE state LIKE '%\"deliberation\"%'")
        (posted,) = database.execute("SELECT count(*) FROM games, json_each(posts)").fetchone()
    await club.boot(NOON)
    await club.time_passes(60)
    assert 15 < club.chat.edits < 30
    await club.time_passes(3 * posted)
    assert club.chat.edits == posted
    await club.restart()
    await club.time_passes(60)
    assert club.chat.edits == posted
    await club.kill()


def test_every_old_path_leads_somewhere_and_nothing_here_uses_one():
    for old in MOVED["modules"]:
        assert import_module(old).__all__
    paths = {old: ROOT / old.replace(".", "/") for old in MOVED["modules"]}
    gone = [old for old, path in paths.items() if not path.with_suffix(".py").exists()]
    using = re.compile(rf"^\s*from ({'|'.join(map(re.escape, gone))}) import", re.M)
    folders = ("adapters", "bench", "bot", "gabfest", "scripts", "storage", "tests")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert using.search((FROZEN / "headlines.txt").read_text("utf-8")) and len(files) > 200
    assert [file for file in files if using.search(file.read_text("utf-8"))] == []
