"""Coming and going, and what a game is worth on the leaderboard."""

import pytest

from bot.engine import views
from bot.games.catalogue import BUILT_IN
from bot.messages.actions import GameAction, read_action
from tests.rooms.party import every_phase
from tests.rooms.stories import play_round, tale


async def test_a_leaver_keeps_their_score_and_a_latecomer_starts_from_nothing(table):
    ann, bob = players = await table.start("stories", "Ann", "Bob")
    await play_round(table, players)
    score = bob.score
    await bob.types("leave")
    await table.phase_runs_out()
    cy = table.person("Cy")
    for player in (bob, cy):
        await player.presses("Write")
    assert (bob.score, cy.score) == (score, 0) and "Still writing: Ann, Bob and Cy" in table.last
    assert table.game.roster.host == ann.id


async def test_nobody_waits_for_someone_who_missed_two_rounds(table):
    ann, bob = await table.start("stories", "Ann", "Bob")
    for _ in range(2):
        await bob.hands_in(tale(bob))
        assert table.phase == "writing"
        for _ in range(3):
            await table.phase_runs_out()
    assert "Still writing: Bob" in table.last and table.game.roster.host == bob.id
    await ann.dms(tale(ann))
    assert "Still writing: Ann and Bob" in table.last


async def test_two_empty_rounds_end_the_game(table):
    await table.start("stories computers=2", "Ann")
    await table.time_passes(1000)
    assert (table.game.round, table.game.winners) == (2, []) and table.is_free


async def test_a_lobby_closes_after_ten_minutes_and_a_pause_after_a_day(table):
    await table.person("Ann").types("play stories")
    await table.time_passes(600)
    assert "lobby has closed" in table.last
    ann, *_ = await table.start("stories")
    await ann.types("pause")
    await table.time_passes(24 * 3600 - 1)
    assert not table.is_free
    await table.time_passes(1)
    assert "left waiting for a whole day" in table.last


async def test_a_classic_table_seats_ten(table):
    await table.start("stories classic", *"ABCDEFGHIJ")
    assert "table is full" in await table.person("K").presses("Write")


async def test_a_double_tap_skips_or_extends_once(table):
    ann, *_ = await table.start("stories")
    menu = await ann.presses("Menu")
    for _ in range(2):
        await ann.presses("Add a minute", on=menu)
    assert table.seconds_left == 180
    for _ in range(2):
        await ann.presses("Skip ahead", on=menu)
    assert (table.game.round, table.phase) == (1, "scores")


@pytest.mark.both_databases
async def test_the_leaderboard_counts_each_opponent_beaten_and_shows_your_own_row(table):
    winner, *rest = await table.start("stories rounds=1 preset=classic seats=20", *"ABCDEFGHIJKLM")
    await winner.writes(tale(winner))
    for player in rest:
        await player.writes("Nothing.")
    await table.time_passes(600)
    board = await rest[-1].types("leaderboard")
    assert "#1 A: 12 points" in board and "#2 M (you): 0 points" in board
    assert board.text.count("#") == 11


@pytest.mark.both_databases
async def test_leaderboards_keep_to_their_period_and_community(table):
    ann, _ = players = await table.start("stories rounds=1 scoring=cards", "Ann", "Bob")
    await play_round(table, players)
    stranger = table.other_channel("general", community="terminal:elsewhere").person("Ann")
    assert "No ranked games" in await stranger.types("leaderboard all")
    assert "no longer have" in await stranger.presses("Rematch", on=table.last)
    await table.time_passes(4 * 86400)
    assert "Ann" not in await ann.types("leaderboard week")
    assert "Ann" in await ann.types("leaderboard stories season")
    await table.time_passes(14 * 86400)
    board = await ann.types("leaderboard")
    assert "#1" not in board and "Last season's champion: Ann" in board
    await ann.presses("Show the channel", on=await ann.types("leaderboard all"))
    assert "#1 Ann: 1 point" in table.last
    assert "a moment ago" in await ann.types("share-leaderboard")


async def test_an_absent_host_cannot_hold_a_pause_for_long(table):
    ann, bob, _ = await table.start("stories")
    await ann.types("pause")
    assert "Only the host" in await bob.presses("Resume")
    await table.time_passes(600)
    assert "on again" in await bob.presses("Resume")


@pytest.mark.parametrize("kind", BUILT_IN, ids=lambda kind: kind.name)
def test_every_button_in_every_phase_has_a_move(kind):
    games = [scene.game for scene in every_phase(kind.name)]
    actions = [read_action(b.action) for g in games for p in views.panels(g) for b in p.buttons]
    assert {"join", "menu"} < {a.verb for a in actions if isinstance(a, GameAction)} <= kind.moves
