"""Options that were stored when one could imply another, or had another default, mean the same."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.games.catalogue import GAMES
from bot.games.playlist import load_game
from tests.releases.test_releases import RELEASES, rows
from tests.rooms.plain import PlainRoom

PLAIN_PUZZLES = "hints=coaching show_guesses=off"


@pytest.fixture
async def club_with(tmp_path):
    """Open 0.1.0's database, with no game running, after making one change to it."""
    club = PlainRoom(shutil.copy(RELEASES[0], tmp_path))

    async def opened(change="SELECT 1", *values):
        with closing(sqlite3.connect(club.path)) as database, database:
            database.execute("DELETE FROM games")
            database.execute(change, values)
        await club.boot()
        return club

    yield opened
    await club.kill()


@pytest.mark.parametrize(
    ("defaults", "game", "option", "value"),
    [
        ({"target": "50"}, "court", "scoring", "cards"),
        ({"target": "50"}, "race", "speed", False),
        ({"target": "50", "scoring": "votes"}, "court", "scoring", "votes"),
        ({"target": "50", "court.scoring": "votes"}, "court", "scoring", "votes"),
        ({"scoring": "votes", "stories.favourites": "no"}, "stories", "scoring", "cards"),
        ({"coach": "human"}, "soundalikes", "hints", "coaching"),
        ({"coach": "human"}, "race", "hints", "letters"),
    ],
)
async def test_a_setting_opens_the_same_game(club_with, defaults, game, option, value):
    club = await club_with("UPDATE settings SET settings = ?", json.dumps({"defaults": defaults}))
    await club.person("Ann").types(f"play {game}")
    assert getattr(club.game.options, option) == value


@pytest.mark.parametrize(
    ("command", "added"),
    [
        ("play classic Baffle Gab 3 Favorites=OFF", "scoring=cards"),
        ("play game=court target=9", "scoring=cards"),
        ("play court target=9 scoring=votes", ""),
        ("play soundalikes race target=9", f"{PLAIN_PUZZLES} speed=off"),
        ("night games=court,stories target=9", "scoring=cards"),
        ("icebreaker favourites=off", "scoring=cards"),
        ("night work target=9", f"{PLAIN_PUZZLES} speed=off scoring=cards everyone=off"),
    ],
)
async def test_a_schedule_gains_what_it_implied(club_with, command, added):
    club = await club_with("UPDATE schedules SET command = ?", command)
    (schedule,) = await club.store.communities.schedules(club.chat.platform)
    assert schedule.command == f"{command} {added}".strip()


async def test_a_rematch_of_an_old_result_has_its_rules(club_with):
    club = await club_with()
    ((result,),) = rows(RELEASES[0], "SELECT id FROM results WHERE game = 'stories'")
    await club.person("Ann").types(f"rematch {result}")
    assert club.game.options.scoring == "cards"
    assert not club.game.options.fanfare


def test_an_old_save_and_the_rest_of_its_night_have_their_rules():
    former = {"scoring": "cards", "hints": "coaching", "betting": "full"}
    former |= dict.fromkeys(("fanfare", "flags", "show_guesses", "speed", "everyone"), False)
    for name, saved in rows(RELEASES[0], "SELECT game, state FROM games"):
        game = load_game(name, saved)
        legs = game.night.legs if game.night else ()
        later = (GAMES[leg.game].options_type().model_validate_json(leg.options) for leg in legs)
        for options in (game.options, *later):
            assert all(value == former.get(key, value) for key, value in options)
