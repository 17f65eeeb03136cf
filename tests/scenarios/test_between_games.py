"""How each game of a night ends, and how the next is introduced."""

import json

import pytest

from bot.games.catalogue import GAMES
from bot.games.soundalikes import manual
from bot.messages.panels import Media
from tests.rooms.soundalikes import solves, turn_ends
from tests.rooms.stories import play_round

SIX = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


async def starts_a_night(room, games, *names):
    host, *guests = players = room.people(*names)
    await host.types(f"night {games}")
    for guest in guests:
        await guest.presses("Join")
    await host.presses("Start")
    return players


async def plays_a_race(room, solvers):
    for player in solvers:
        await solves(player)
    await turn_ends(room)


async def test_a_game_ends_with_its_winner_and_its_night_points(room):
    ann, bob, _ = await starts_a_night(room, "race,race rounds=1", *SIX[:3])
    await plays_a_race(room, [ann, bob])
    result = room.messages[-2]
    assert "Ann wins with 4 points" in result
    assert "That is 2 for Ann" in result
    assert "Bob: 1 point (+1)" in result


async def test_the_winner_is_named_after_a_reveal_whose_scores_are_not_repeated(table):
    players = await starts_a_night(table, "stories,race rounds=1 scoring=cards", *SIX[:2])
    await play_round(table, players)
    while table.phase != "intermission":
        await table.phase_runs_out()
    assert "Ann wins" in table.messages[-2]
    assert table.count("▰") == 1


async def test_the_last_game_names_its_winner_in_the_recap(table):
    ann, bob = await starts_a_night(table, "race,race rounds=1", *SIX[:2])
    await plays_a_race(table, [ann, bob])
    await table.phase_runs_out()
    await plays_a_race(table, [bob, ann])
    assert "Bob wins with 4 points" in table.last
    assert "Bob: 3 points (+2)" in table.last


async def test_the_next_games_rules_have_a_short_card_that_a_restart_does_not_repeat(room):
    players = await starts_a_night(room, "race,soundalikes rounds=1", *SIX[:2])
    await plays_a_race(room, players)
    await room.restart()
    assert room.count("Next: Soundalikes") == 1
    assert all(line in room.last for line in manual.IN_BRIEF)
    assert len(room.last.text.split()) < 75


async def test_the_next_games_rules_follow_its_options(table):
    players = await starts_a_night(table, "race,soundalikes rounds=1 preset=classic", *SIX[:2])
    await plays_a_race(table, players)
    assert "from memory" in table.last


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("soundalikes", "larger share"),
        ("soundalikes classic", "from memory"),
        ("soundalikes coach=human", "presses Correct"),
        ("race", "The sooner"),
        ("race speed=off", "2 points before the hint"),
        ("race pace=day thread=off", "worth 1 point"),
    ],
)
async def test_a_lobby_gives_the_rules_of_its_options(table, command, rule):
    await table.person("Ann").types(f"play {command}")
    assert rule in table.last


@pytest.mark.parametrize(
    ("game", "players"), [("soundalikes", 4), ("soundalikes", 6), ("race", 2), ("together", 2)]
)
async def test_every_prompt_of_a_puzzle_game_names_the_game(table, game, players):
    await table.start(game, *SIX[:players])
    for _ in range(3):
        assert GAMES[game].title in table.last.text.splitlines()[0]
        await table.phase_runs_out()


async def five_tie(room, command):
    """Play a race of one puzzle, in which all but the last of six score the same."""
    players = await starts_a_night(room, f"race rounds=1 speed=off {command}", *SIX)
    await players[-1].presses("I give up")
    await plays_a_race(room, players[:5])
    return players


@pytest.mark.parametrize("preset", ["party", "work"])
async def test_five_tied_champions_are_all_named(table, preset):
    ann, *_ = await five_tie(table, f"preset={preset}")
    five = "Ann, Bob, Cy, Di and Ed"
    assert f"{five} are the champions" in table.last
    assert f"Soundalikes race: {five}" in table.last
    assert all(f"{name}: 2 points" in table.last for name in SIX[:5])
    (picture,) = table.chat.messages[table.last.handle].panel.each(Media)
    assert json.loads(picture.subject[0])["podium"] == [[1, list(SIX[:5]), "2 points"]]
    await ann.presses("Rematch")
    assert f"Defending champions: {five}" in table.last


async def test_a_nights_standings_count_those_they_leave_out(table):
    await five_tie(table, "scoreboard=top3")
    assert "…and 1 more" in table.last


async def test_five_tied_champions_of_a_season_are_all_named(table):
    ann, *_ = await five_tie(table, "")
    await table.time_passes(20 * 24 * 3600)
    assert "Ann, Bob, Cy, Di and Ed" in await ann.types("fame")
