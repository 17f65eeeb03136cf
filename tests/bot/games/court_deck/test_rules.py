"""Spokes, Relay and the show, by example; and that all of these games end."""

import pytest

from bot.games.catalogue import GAMES
from gabfest.simulate import simulate
from tests.rooms.court import objects, presses_object, sentence, trial_of, worth
from tests.rooms.turns import (
    builds_a_sentence,
    discards,
    host_moves_first,
    mover,
    objects_to,
    plays,
)

MORE = {name: game for name, game in GAMES.items() if not game.featured}


def names(game):
    return ["Ann", "Bob", "Cy"][: MORE[game].most_players]


@pytest.mark.parametrize("game", MORE)
async def test_computers_finish_it(game):
    options = MORE[game].options_type().build("party", {"computers": str(len(names(game)))})
    (result,) = [result async for result in simulate(MORE[game], options, 1, seed=3)]
    assert result["finished"] and max(result["scores"].values()) > 0


@pytest.mark.parametrize("game", MORE)
async def test_it_ends_if_nobody_does_anything(table, game):
    await table.start(game, *names(game))
    await table.time_passes(3600)
    assert table.is_free and "no winner" in table.last


@pytest.mark.parametrize(("game", "laps"), [("spokes", 30), ("relay", 2), ("spokes-solo", 25)])
async def test_it_ends_if_everyone_only_discards(table, game, laps):
    players = await table.start(game, *names(game)[:2])
    while table.phase != "over":
        await discards(mover(players))
    assert table.game.round == laps and table.game.won


async def test_in_spokes_a_bad_card_goes_with_those_after_it_even_at_ten(table):
    ann, bob, cy = await host_moves_first(table, "spokes")
    for lap in range(10):
        await plays(ann)
        for player in (bob, cy) if lap < 9 else ():
            await discards(player)
    form = await objects_to(bob, "Ann")
    await bob.fills(form, "It falls apart here.", form.choices[3])
    await ann.presses("Stand by it")
    await cy.thumbs_down(table.find("on trial"))
    assert ann.score == 3 and "Sustained" in table.find("on trial")
    await table.phase_runs_out()
    assert table.phase == "laying"


async def test_five_finished_spokes_end_the_solo_game(table):
    (ann,) = await table.start("spokes-solo", "Ann")
    points = sum([await plays(ann) for _ in range(50)])
    assert f"Ann scores {points} points" in table.last


@pytest.mark.parametrize("carries_on", [True, False])
async def test_in_relay_an_objection_is_answered_or_the_word_comes_off(table, carries_on):
    ann, bob, cy = await host_moves_first(table, "relay")
    await plays(ann)
    points = await plays(bob, "Add to 1")
    await objects_to(cy, "Sentence 1")
    assert not (await cy.presses("Play a card")).choices
    await discards(cy)
    await discards(ann)
    if carries_on:
        points += await plays(bob, "Add to 1")
    else:
        await discards(bob)
    assert (
        bob.score == points * carries_on and len(table.game.chains[0].words) == 1 + 2 * carries_on
    )


@pytest.mark.parametrize("sustained", [True, False])
async def test_in_relay_a_disputed_finish_loses_its_20_unless_the_extension_fails(table, sustained):
    ann, bob, cy = await host_moves_first(table, "relay")
    _, bobs, cys = await builds_a_sentence([ann, bob, cy])
    await plays(ann)
    finish = bobs + await plays(bob, "Finish 1")
    await objects_to(cy, "Sentence 1")
    extension = await plays(cy, "Add to 1")
    assert bob.score == finish
    await bob.fills(await objects_to(bob, "Sentence 1"), "That adds nothing.")
    assert not (await ann.presses("Play a card")).choices
    await discards(ann)
    await cy.presses("Stand by it")
    await ann.reacts(table.find("on trial"), "👎" if sustained else "👍")
    assert (bob.score, cy.score) == ((finish + 20, cys) if sustained else (finish, cys + extension))
    await table.phase_runs_out()
    assert "nothing that you can object to" in await ann.presses("Object")


async def test_relay_stops_after_twelve_laps(table):
    ann, bob = await host_moves_first(table, "relay", "Ann", "Bob")
    while table.phase != "over":
        await plays(ann)
        await discards(bob)
    assert table.game.round == 12 and "Ann wins" in table.last


@pytest.mark.parametrize(("buzz", "ends", "bonus"), [(29, 59, 10), (31, 60, 0)])
async def test_the_shows_clock_in_round_three(table, buzz, ends, bonus):
    ann, bob, _, judy = await table.start("show fanfare=off", "Ann", "Bob", "Cy", "Judy")
    for seconds in (120, 90):
        assert table.seconds_left == seconds
        await ann.writes(sentence(ann))
        await bob.presses("My Hand")
        await table.time_passes(seconds + 28 + 10)
    began, before = table.now, ann.score
    await table.time_passes(buzz)
    await ann.hands_in(sentence(ann), "Buzz")
    assert table.game.clock.deadline - began == ends
    points = worth(ann)
    await table.phase_runs_out()
    await judy.types("join")
    await table.time_passes(28 * (table.phase == "review"))
    assert ann.score - before == 3 * (points + bonus)


@pytest.mark.parametrize("judges", [["Judy"], []])
async def test_in_the_show_judges_or_else_the_audience_object_and_vote(table, judges):
    ann, bob, *_ = await table.start("show", "Ann", "Bob", "Cy", *judges)
    judy, fan = table.people("Judy", "Fan")
    await ann.writes(sentence(ann))
    await table.phase_runs_out()
    assert "cannot object" in await presses_object(bob, ann)
    await objects(judy, ann)
    await table.phase_runs_out()
    await ann.presses("Stand by it")
    for voter in (bob, fan, judy):
        await voter.thumbs_down(trial_of(ann))
    await table.time_passes(25 * (not judges))
    assert f"👎 {2 - len(judges)} against" in trial_of(ann) and judy.id not in table.game.scores


async def test_pressing_a_move_brings_an_absent_player_back(table):
    ann, bob = players = await host_moves_first(table, "spokes", "Ann", "Bob")
    for _ in range(2):
        await discards(ann)
        await table.phase_runs_out()
    await discards(ann)
    assert mover(players) is ann and "will again" in await bob.presses("Discard")
    await discards(ann)
    assert mover(players) is bob


async def test_in_relay_a_leaver_takes_back_the_word_that_they_owed(table):
    ann, bob, cy = await host_moves_first(table, "relay")
    await plays(ann)
    await objects_to(cy, "Sentence 1")
    await ann.types("leave")
    await discards(bob)
    assert not table.game.chains and ann.score == 0


@pytest.mark.parametrize("game", ["spokes", "relay"])
async def test_a_word_on_the_table_is_masked_once_it_is_blocked(table, game):
    ann, *_ = await host_moves_first(table, game)
    await plays(ann)
    (word,) = table.game.words_laid()
    masked = "•" * len(word.text)
    await table.person("Mo", moderator=True).types(f"settings block={word.text.replace(' ', '-')}")
    assert masked in table.last
