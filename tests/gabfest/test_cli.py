import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.package_files import package_file
from tests.gabfest.program import COMMAND, ROOT, environment, gabfest


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def run_with_output_to(output, line, folder):
    return subprocess.run(
        [*COMMAND, *line.split()],
        cwd=folder,
        env=environment(),
        input=b"A tale.\n/help\n",
        stdout=output,
        stderr=subprocess.PIPE,
        timeout=60,
    )


def test_check_answers_every_line_and_goes_on_past_bad_ones(tmp_path):
    cases = "".join(
        path.read_text("utf-8") for path in sorted((ROOT / "tests/cases").glob("*.jsonl"))
    )
    bad = ["not json", "[1]", '{"game": "chess"}', '{"game": "stories", "words": {"a": 3}}']
    done = gabfest(tmp_path, "check", stdin="\n".join([*bad, cases]))
    answers = json_lines(done.stdout)
    assert done.returncode == 1 and all("error" in answer for answer in answers[:4])
    for case, answer in zip(json_lines(cases), answers[4:], strict=True):
        assert case["expect"].items() <= answer.items()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", ["stories", "court", "soundalikes"])
def test_a_simulation_finishes_and_repeats_from_its_seed(tmp_path, game):
    args = ["simulate", game, "--players", "4", "--games", "2", "--set", "rounds=2", "--json"]
    first, second = (gabfest(tmp_path, *args, "--seed", "7", PYTHONHASHSEED=s).stdout for s in "12")
    one, two = json_lines(first)
    assert first == second and one != two
    assert one["finished"] and one["rounds"] >= 2 and set(one["winners"]) <= set(one["scores"])
    assert one["longest_round_seconds"] > 0 and one["most_posts_in_a_round"] > 0
    assert not list(tmp_path.iterdir())


def test_export_prints_lists_as_lists(tmp_path):
    cards = json_lines(gabfest(tmp_path, "packs", "export", "stories", "--json").stdout)
    assert len(cards) >= 600 and all(isinstance(card["forms"], list) for card in cards)


def test_a_game_at_a_shared_keyboard_reaches_the_leaderboard(tmp_path):
    typed = ["Ann was [bold]here[/bold].", "@bob", "Bob wrote this.", *["/skip"] * 4, "/quit"]
    args = ["play", "--name", "Ann", "--name", "Bob", "--computers", "0", "--set", "rounds=1"]
    done = gabfest(tmp_path, *args, "--set", "flags=off", stdin="\n".join(typed))
    assert done.returncode == 0 and "[bold]here[/bold]" in done.stdout
    assert re.search(r"\[\d+\]\s👍 yes", done.stdout) and "Nobody scored" in done.stdout
    board = json_lines(gabfest(tmp_path, "leaderboard", "--json").stdout)
    assert [(row["name"], row["points"], row["wins"]) for row in board] == [
        ("Ann", 0, 0),
        ("Bob", 0, 0),
    ]


def test_a_bare_gab_at_the_keyboard_shows_the_menu(tmp_path):
    assert "party word games" in gabfest(tmp_path, "play", stdin="/gab\n").stdout


def test_computer_players_write_as_soon_as_the_person_is_done(tmp_path):
    done = gabfest(tmp_path, "play", stdin="A story.\n2\n")
    assert "Story 4" in done.stdout and "was stopped" in done.stdout


def test_the_invite_link_comes_from_the_token(tmp_path):
    link = gabfest(tmp_path, "invite", DISCORD_TOKEN="MTIzNDU2.a.b").stdout
    assert "client_id=123456" in link and "permissions=17901423807552" in link


@pytest.mark.parametrize(
    ("args", "env", "fix"),
    [
        (["run"], {}, "gabfest party"),
        (["invite"], {"DISCORD_TOKEN": "nonsense"}, "Reset Token"),
        (["play", "storys"], {}, "Did you mean “stories”?"),
        (["play", "--set", "words=1"], {}, "from 3 to 7"),
        (["simulate", "stories", "--players", "0"], {}, "--players"),
        (["leaderboard"], {"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/db"}, "sqlite:///"),
        (["leaderboard"], {"DATABASE_URL": str(ROOT / "LICENSE")}, "not a database"),
        (["run", "--config", "absent.toml"], {}, "absent.toml"),
    ],
)
def test_a_mistake_is_one_line(tmp_path, args, env, fix):
    done = gabfest(tmp_path, *args, **env)
    (line,) = done.stderr.splitlines()
    assert done.returncode and fix in line and "hunter2" not in line


def test_packs_check_and_the_packs_folder(tmp_path):
    pack = tmp_path / "packs/In Jokes.csv"
    pack.parent.mkdir()
    pack.write_text("word;meaning\nzorb;=1+1\nblick;\nfrab;\n")
    assert (
        json_lines(gabfest(tmp_path, "packs", "check", pack, "--json").stdout)[0]["meaning"]
        == "=1+1"
    )
    assert ", =1+1" in gabfest(tmp_path, "packs", "check", pack).stdout
    options = ["--set", "packs=in-jokes", "--set", "builtin=off", "--set", "words=3"]
    assert "zorb" in gabfest(tmp_path, "play", *options).stdout
    pack.write_text("word,points\nzorb,3\nfar too many words,1\nblick,1\n")
    faults = gabfest(tmp_path, "packs", "check", pack)
    assert faults.returncode and [line[:7] for line in faults.stderr.splitlines()[:2]] == [
        "Line 2:",
        "Line 3:",
    ]


def test_simulate_plays_a_night_and_its_transcript_has_every_post_and_edit(tmp_path):
    asked = ("simulate", "night", "--set", "games=race,court", "--set", "rounds=1", "--json")
    *shown, last = gabfest(tmp_path, *asked, "--transcript").stdout.splitlines()
    result, heads = json.loads(last), [line for line in shown if line.startswith("--- ")]
    assert (result["game"], result["finished"], result["rounds"]) == ("night", True, 2)
    assert [sum(f" {kind} " in head for head in heads) for kind in ("post", "edit")] == [
        result["posts"],
        result["edits"],
    ]
    best = max(result["scores"].values())
    assert result["winners"] == [side for side, score in result["scores"].items() if score == best]
    assert (
        result["seconds"] > result["longest_round_seconds"] and "👑 Game night: the recap" in shown
    )


def test_version(tmp_path):
    assert re.fullmatch(r"gabfest \d+\.\d+\.\d+\n", gabfest(tmp_path, "--version").stdout)


@pytest.mark.parametrize(
    "line",
    ["simulate icebreaker --transcript", "packs export court", "daily", "play", "doctor", "--help"],
)
def test_a_command_ends_quietly_when_its_reader_has_gone(tmp_path, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_with_output_to(writer, line, tmp_path)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full")
@pytest.mark.parametrize(
    "line", ["packs export court", "simulate race --json", "play daily", "doctor", "--help"]
)
def test_a_command_says_when_its_output_cannot_be_written(tmp_path, line):
    with Path("/dev/full").open("wb") as full:
        done = run_with_output_to(full, line, tmp_path)
    assert done.returncode == 1
    (said,) = done.stderr.splitlines()
    assert b"No space left on device" in said


def test_doctor_ends_quietly_when_its_reader_goes_midway(tmp_path, database):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "doctor"], cwd=tmp_path, env=environment(), **pipes) as doctor:
        doctor.stdout.readline()
        doctor.stdout.close()
        assert b"Traceback" not in doctor.stderr.read()


@pytest.mark.parametrize(("version", "offset"), [("2020a", "-0700"), ("2999a", "+0000")])
def test_the_newer_time_zone_data_is_used(tmp_path, monkeypatch, version, offset):
    (tmp_path / "America").mkdir()
    (tmp_path / "tzdata.zi").write_text(f"# version {version}\n")
    shutil.copy(package_file("tzdata", "zoneinfo/UTC"), tmp_path / "America/Vancouver")
    script = (
        "import datetime, zoneinfo, gabfest.cli\n"
        "gabfest.cli.app([], standalone_mode=False)\n"
        "zone = zoneinfo.ZoneInfo('America/Vancouver')\n"
        "print(datetime.datetime(2027, 1, 8, tzinfo=zone).strftime('%z'))"
    )
    env = environment(PYTHONTZPATH=str(tmp_path))
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.splitlines()[-1] == offset
