"""A lobby needs no key=value."""

import re

import pytest

from bot.games.catalogue import BUILT_IN


def minutes(lobby):
    return int(re.search(r"About (\d+) minute", lobby.text)[1])


async def sets(host, choice):
    panel = await host.presses("Set up")
    return await host.presses(next(b for b in panel.buttons if choice in b), on=panel)


async def test_the_host_sets_length_teams_and_computers_by_button(room):
    ann, bob = room.people("Ann", "Bob")
    await ann.types("play court preset=party scoring=cards")
    await bob.presses("Join")
    usual = minutes(room.last)
    assert "Only the host" in await bob.presses("Set up")
    for choice in ("Long", "Short", "3 computers", "2 teams"):
        await sets(ann, choice)
    assert minutes(room.last) < usual and "First to 100" in room.last
    await ann.presses("Start", on=await sets(ann, "2 computers"))
    teams = [seat.team for seat in room.game.roster.seats.values()]
    assert room.phase == "writing" and teams == [0, 1, 0, 1] and not room.game.options.ranked


async def test_a_nights_later_games_are_set_up_too(table):
    await (ann := table.person("Ann")).types("night race,stories")
    usual = minutes(table.last)
    for choice in ("Short", "2 teams", "3 computers"):
        await sets(ann, choice)
    assert minutes(table.last) < usual and table.game.options.rounds == 3
    await ann.presses("Start")
    while table.game.name == "race":
        await ann.dms("no idea")
        await table.phase_runs_out()
    options = table.game.options
    assert (options.rounds, options.teams, options.computers) == (2, 2, 3)


@pytest.mark.parametrize("game", [kind.name for kind in BUILT_IN])
async def test_someone_alone_is_playing_within_two_taps(table, game):
    await (ann := table.person("Ann")).types(f"play {game}")
    if not table.game.solo:
        assert table.game.keeps_best_runs or 2 < minutes(table.last) < 60
        await ann.presses("Start", on=await ann.presses("Add computers"))
    assert table.game.started and table.count("who's in?") == (not table.game.solo)


async def test_a_table_that_is_too_small_is_offered_computers_when_it_tries_to_start(table):
    ann, bob = table.people("Ann", "Bob")
    await ann.types("play stud")
    await bob.presses("Join")
    await ann.presses("Add computers", on=await ann.presses("Start"))
    assert len(table.game.roster.seats) == 4


@pytest.mark.parametrize("line", ["stories rounds=100", "court target=5000", "race minutes=600"])
async def test_long_stops_at_an_options_limit(table, line):
    await (ann := table.person("Ann")).types(f"play {line}")
    before = table.game.goal()
    assert "Set up the table" in await sets(ann, "Long") and table.game.goal() == before


async def test_the_menu_leads_with_three_choices(table):
    menu = await table.person("Ann").types("")
    assert list(menu.buttons)[:3] == ["Icebreaker", "Game night", "Pick a game"]
