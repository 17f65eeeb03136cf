"""Who is waited for, who is credited, and what the channel is told."""

import asyncio

import pytest

from bot.packs.dealer import Dealer
from tests.rooms.court import all_lock, objects, sentence, trial_of
from tests.rooms.party import Script, opened, rehearse
from tests.rooms.soundalikes import answer
from tests.rooms.stories import all_write, story_of, tale
from tests.rooms.turns import builds_a_sentence, host_moves_first, opens_the_form


async def test_everyone_is_awaited_when_a_nights_next_game_begins(table):
    ann, bob = table.people("Ann", "Bob")
    await ann.types("night race,stories rounds=4")
    await bob.presses("Join")
    await ann.presses("Start")
    while table.phase != "writing":
        if table.phase == "heat":
            await ann.dms(answer(table))
        await table.phase_runs_out()
    await ann.hands_in(tale(ann))
    assert table.phase == "writing" and bob.inbox


async def test_the_shows_quiet_judges_are_awaited_in_every_review(table):
    players, reviews = await table.start("show", "Ann", "Bob", "Cy", "Di", "Ed"), []
    while len(reviews) < 3:
        awaited = table.game.phase.awaited(table.game)
        if table.phase == "writing":
            for player in (player for player in players if player.id in awaited):
                await player.writes(sentence(player))
            await table.phase_runs_out()
            continue
        if table.phase == "review":
            reviews.append(set(awaited))
        await table.phase_runs_out()
    assert reviews[0] == reviews[2] and len(reviews[2]) == 2


async def test_a_whole_team_is_credited_with_its_win(table):
    ann, *_ = players = await table.start("stories teams=2 rounds=1", "Ann", "Bob", "Cy", "Di")
    team = {player.name for player in players if player.side == ann.side}
    rival = next(player for player in players if player.name not in team)
    await ann.hands_in(tale(ann))
    await rival.hands_in(tale(rival, 1))
    while table.phase != "over":
        await table.phase_runs_out()
    for player in players:
        assert ("1 win" in await player.types("stats")) == (player.name in team)


async def test_a_race_in_which_nobody_scored_has_no_winner(table):
    for player in await table.start("race rounds=1"):
        await player.dms("no idea")
    while table.phase != "over":
        await table.phase_runs_out()
    assert "Nobody scored" in table.last and not table.game.winners


async def test_computers_votes_put_nothing_in_the_hall_of_fame(table):
    ann, bob = await table.start("stories computers=4 rounds=1", "Ann", "Bob")
    await all_write([ann, bob])
    while table.phase != "over":
        await table.phase_runs_out()
    assert table.game.ballot.picks and "Nothing yet" in await ann.types("fame")


async def test_the_countdown_is_on_the_case_and_the_verdict_says_what_it_takes(table):
    ann, bob, cy, _ = players = await table.start("court scoring=cards", "Ann", "Bob", "Cy", "Di")
    await all_lock(players)
    await objects(bob, ann)
    while table.phase != "deliberation":
        await table.phase_runs_out()
    assert table.last.handle == trial_of(ann).handle
    await cy.thumbs_down(table.last)
    await table.phase_runs_out()
    assert "1 against" in trial_of(ann) and "takes" in trial_of(ann)


async def test_a_thumb_on_the_wrong_message_is_told_where_to_go(room):
    _, bob, _ = players = await room.start("stories flags=off")
    await all_write(players)
    await bob.thumbs_down(room.find("read and vote"))
    assert "not on anything being voted on" in bob.inbox[-1]


async def test_the_channel_does_not_end_on_paused_once_play_is_on(room):
    ann, *_ = await room.start("stories")
    await ann.types("pause")
    await ann.types("resume")
    assert "Resumed" in room.last and not room.count("Paused")


async def test_the_lobby_names_someone_who_joined_just_before_the_start(table):
    ann, bob = table.people("Ann", "Bob")
    await ann.types("play stories")
    await asyncio.gather(bob.presses("Join"), ann.presses("Start"))
    assert "Bob" in table.find("who's in")


@pytest.mark.parametrize("name", ["spokes", "relay"])
def test_the_first_seat_is_drawn(name):
    script, dealer = Script(name, names=("Ann", "Bob", "Cy")), Dealer()
    turns = (rehearse(opened(script, dealer, seed), dealer, script)[1].game for seed in range(8))
    assert {game.queue[0] for game in turns} == {"id-Ann", "id-Bob", "id-Cy"}


@pytest.mark.parametrize(("preset", "rejected"), [("party", False), ("classic", True)])
async def test_one_rival_alone_rejects_an_entry_only_in_classic(table, preset, rejected):
    ann, bob = players = await table.start(f"stories preset={preset} flags=off", "Ann", "Bob")
    await all_write(players)
    await bob.thumbs_down(story_of(ann))
    await table.phase_runs_out()
    assert (ann.score == 0) == rejected


async def test_a_sentence_in_relay_cannot_be_finished_until_its_fourth_card(table):
    ann, bob, _ = players = await host_moves_first(table, "relay")
    await builds_a_sentence(players[:1])
    assert "Finish 1" not in (await opens_the_form(bob)).choices
    await builds_a_sentence(players[1:])
    assert "Finish 1" in (await opens_the_form(ann)).choices
