"""The docs' own example, installed as a package of its own; and packages that are not so good."""

import json
import re
import sqlite3
import sys
import tomllib
from contextlib import closing
from textwrap import indent

import pytest

from bot.games.catalogue import BUILT_IN, GAMES, Catalogue
from gabfest import kit
from tests.gabfest.program import ROOT, gabfest
from tests.releases.test_releases import play_out
from tests.rooms.court import sentence

PAGE = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
BLOCKS = re.findall(r"```(?:python|toml)\n(.*?)```", PAGE, re.S)
FIRST_GAME, PROJECT, REFUSING, OPTIONS, EXAMPLE, *_ = BLOCKS
FOLDING = """
from gabfest.kit import Writing

class Folding(Writing):
    def buttons(self, game):
        return (*super().buttons(game), game.button("Fold", VERB))

    def on_fold(self, game, move, at):
        return None

COMPOSING = Folding()
Headlines.phases = (COMPOSING, SHOWDOWN, SCORES)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would. With no source, it is uninstalled."""
    site = tmp_path / "site"
    (info := site / "gabfest_headlines-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: gabfest-headlines\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def install(source, point="headlines:Headlines"):
        module = point.partition(":")[0]
        listed = f"{module} = {point}\n" if source else ""
        (info / "entry_points.txt").write_text(f"[gabfest.games]\n{listed}")
        (site / f"{module}.py").write_text(source or "", "utf-8")
        sys.modules.pop(module, None)
        for name, value in vars(Catalogue(BUILT_IN)).items():
            monkeypatch.setattr(GAMES, name, value)
        GAMES.load_plug_ins()
        return {"PYTHONPATH": f"{ROOT}:{site}"}

    return install


async def a_round(players):
    ann, bob, cy = players
    texts = [sentence(player, 4 - seat) for seat, player in enumerate(players)]
    for player, text in zip(players, texts, strict=True):
        receipt = await player.writes(text)
        await player.presses(next(iter(receipt.buttons)), on=receipt)
    game = ann.room.game
    for voter, author in ((ann, bob), (bob, ann), (cy, ann)):
        await voter.presses(f"Vote {game.entries[author.id].number}")
    return texts


def test_the_kit_has_every_name_that_it_lists():
    public = {name for name in vars(kit) if not name.startswith("_")}
    assert set(kit.__all__) == public and (ROOT / "gabfest/py.typed").exists()


async def test_the_first_game_plays_with_the_pages_additions(install, table, tmp_path):
    (point,) = tomllib.loads(PROJECT)["project"]["entry-points"]["gabfest.games"].values()
    environment = install(FIRST_GAME, point)
    result = json.loads(gabfest(tmp_path, "simulate", "excuses", "--json", **environment).stdout)
    assert result["finished"] and sum(result["scores"].values()) == 4 * 10 * (1 + 1 + 2)

    game = FIRST_GAME.replace("class Excuses", f"{OPTIONS}\nclass Excuses")
    game = game.replace("options: VotingOptions", "options: ExcuseOptions")
    install(f"from gabfest.kit import *\n{game}\n{indent(REFUSING, '    ')}", point)
    ann, bob, cy = players = await table.start("excuses longest=5")
    assert "Round 1 of 5: write an excuse" in table.last
    assert "may not say sorry" in await ann.dms("So sorry")
    for player in players:
        await player.dms(f"It was not {player.name}.")
    for voter, author in ((ann, bob), (bob, ann), (cy, ann)):
        await voter.presses(f"⭐ Pick {table.game.entries[author.id].number}")
    assert [player.score for player in players] == [25, 15, 5]


def test_the_command_line_simulates_it_and_doctor_lists_it(install, tmp_path):
    environment = install(EXAMPLE)
    result = json.loads(gabfest(tmp_path, "simulate", "headlines", "--json", **environment).stdout)
    assert result["finished"] and sum(result["scores"].values()) == 3 * 4
    assert "headlines:Headlines) is loaded" in gabfest(tmp_path, "doctor", **environment).stdout


async def test_it_is_in_help_nights_the_book_and_the_leaderboard(install, table):
    install(EXAMPLE)
    ann, *guests = players = table.people("Ann", "Bob", "Cy")
    assert "front page" in await ann.presses("More games", on=await ann.types("help games"))
    await ann.types("night headlines,race rounds=1")
    for guest in guests:
        await guest.presses("Join")
    await ann.presses("Start")
    texts = await a_round(players)
    assert table.phase == "intermission"
    assert table.count("Ann wins with 2 points") == 1
    await table.phase_runs_out()
    await play_out(table)
    book = (await ann.presses("The book")).file.decode()
    assert all(text.replace("'", "&#39;") in book for text in texts)
    assert "Ann</bdi> · 2 points" in book
    assert "Ann (you): 2 points · 1 win" in await ann.types("leaderboard headlines")
    assert "Taken down" in await table.person("Mo", moderator=True).types(f"hide {texts[0]}")
    assert table.count("taken down by") == 3 and not table.count(texts[0])


async def test_once_uninstalled_its_results_show_and_its_save_waits(install, table):
    install(EXAMPLE)
    await table.person("Mo", moderator=True).types("settings headlines.timer=50")
    ann, *_ = players = await table.start("headlines rounds=1")
    texts = await a_round(players)
    finale, lounge = table.last, table.other_channel("lounge")
    await lounge.start("headlines")
    await table.person("Di").types("night race,headlines")

    install(None)
    await table.restart()
    assert "headlines: 1 win in 1 game" in await ann.types("stats")
    assert texts[0] in await ann.types("fame") and "#1 Ann" in await ann.types("leaderboard")
    assert "no game called" in await ann.presses("Rematch", on=finale)
    assert "not installed" in await lounge.person("Ann").presses("Write")
    assert "None:" in await table.person("Mo", True).types("settings headlines.timer=default")
    assert lounge.is_free and table.is_free

    install(EXAMPLE)
    await table.restart()
    assert (lounge.phase, table.phase) == ("writing", "lobby")
    assert "Sentence saved" in await (cy := lounge.person("Cy")).writes(sentence(cy, 2))


async def test_a_waiting_save_yields_its_channel_and_is_erased_by_forget_me(install, table):
    install(EXAMPLE)
    ann, *_ = await table.start("headlines")
    install(None)
    await table.restart()
    await table.person("Di").types("play race")
    install(EXAMPLE)
    await table.restart()
    assert table.game.name == "race"
    install(None)
    await table.restart()
    await ann.types("forget-me yes")
    with closing(sqlite3.connect(table.path)) as database:
        assert database.execute("SELECT game FROM games").fetchall() == [("race",)]


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import nothing_of_the_kind", "No module named 'nothing_of_the_kind'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        (EXAMPLE.replace("(COMPOSING, SHOW", "(type(COMPOSING), SHOW"), "instance of a Phase"),
        ("Headlines = 3", "It is not a game"),
        (EXAMPLE.replace("pitch =", "blurb: str ="), "It lacks pitch"),
        (EXAMPLE.replace("def after", "def later"), "It lacks after"),
        (EXAMPLE.replace('"headlines"', '"Head lines"'), "small letters"),
        (EXAMPLE.replace('"headlines"', '"court"'), "“court” is taken"),
        (EXAMPLE.replace('"headlines"', '"night"'), "“night” is taken"),
        (EXAMPLE + "    aliases = ('Mad Gab',)", "“madgab” is taken"),
        (EXAMPLE + "    def on_join(self): ...", "Rename Headlines.on_join"),
        (EXAMPLE + FOLDING.replace("VERB", '"flod"'), "Folding has a button for “flod”"),
        (
            EXAMPLE + FOLDING + "Folding.name = 'scores'",
            "Two of its phases are called “scores”",
        ),
    ],
    ids=lambda value: value[-24:],
)
async def test_a_bad_one_is_named_and_left_out(install, table, caplog, source, cause):
    install(source)
    assert "The plug-in headlines (headlines:Headlines) was left out" in caplog.text
    assert cause in caplog.text and tuple(GAMES.values()) == BUILT_IN
    await table.restart()
    assert "table is open" in await table.person("Ann").types("play court")


@pytest.mark.logs_errors
def test_the_command_line_names_a_bad_one_and_goes_on(install, tmp_path):
    environment = install("1 / 0")
    ran = gabfest(tmp_path, "simulate", "race", "--json", **environment)
    assert json.loads(ran.stdout)["finished"] and "headlines:Headlines) was left out" in ran.stderr


async def test_a_verb_that_cannot_be_checked_is_owned_up_to_when_pressed(install, table, caplog):
    install(EXAMPLE + FOLDING + "VERB = 'flod'")
    ann, *_ = await table.start("headlines")
    assert "That button is broken" in await ann.presses("Fold") and "'flod'" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(COMPOSING, SHOWDOWN, SCORES)", "(COMPOSING, SCORES)", "“showdown” is missing"),
        ("return SHOWDOWN", "return None", "Call `end` first"),
    ],
)
def test_a_fault_that_shows_only_in_play_is_named_by_simulate(install, tmp_path, old, new, cause):
    ran = gabfest(tmp_path, "simulate", "headlines", **install(EXAMPLE.replace(old, new)))
    assert ran.returncode == 1 and cause in ran.stderr
