"""Soundalikes and the race, played at a table."""

import pytest

from bot.engine.phase import Moment
from tests.bot.coordinator.test_coordinator import break_the_disk
from tests.bot.games.soundalikes.test_deck import LIVE
from tests.rooms.soundalikes import answer, clue, guesses, solves, turn_ends

FOUR = ("Ann", "Bob", "Cy", "Di")


@pytest.mark.parametrize(("seconds", "bonus"), [(39.9, 3), (40, 2), (79.9, 2), (80, 1), (119, 1)])
async def test_the_speed_bonus(table, seconds, bonus):
    ann, *_ = await table.start("soundalikes", *FOUR)
    await solves(ann, 2)
    await table.time_passes(seconds)
    await solves(ann)
    assert ann.score == 3 + bonus


async def test_three_puzzles_share_the_clock_and_only_those_seen_can_be_stolen(table):
    ann, bob, *_ = await table.start("soundalikes", *FOUR)
    await table.time_passes(50)
    await solves(ann)
    assert table.seconds_left == 70
    await table.phase_runs_out()
    assert table.phase == "stealing" and len(table.game.puzzles) == 2
    assert table.seconds_left == pytest.approx(20, abs=0.1)
    assert "not yours" in await ann.dms(answer(table))
    await solves(bob)
    assert (ann.score, bob.score, table.phase) == (1, 1, "reveal")


async def test_a_classic_steal_is_one_player_from_memory(table):
    ann, bob, _, di = await table.start("soundalikes classic", *FOUR)
    for _ in range(3):
        await ann.presses("Pass")
    assert table.seconds_left == 10 + 3 * 5
    assert not any(table.count(clue(table, place)) for place in range(3))
    assert clue(table) not in await bob.presses("Guess")
    await di.dms(answer(table, 0))
    await bob.dms(answer(table, 1))
    assert bob.score == 1


@pytest.mark.parametrize(("preset", "over"), [("classic", True), ("party", False)])
async def test_only_classic_ends_before_the_other_team_has_replied(table, preset, over):
    ann, *_ = await table.start(f"soundalikes {preset} target=6", *FOUR)
    await solves(ann, 3)
    await turn_ends(table)
    assert (table.phase == "over") is over


async def test_two_players_get_no_hints_and_no_steals(table):
    _, bob = await table.start("soundalikes", "Ann", "Bob")
    await table.time_passes(119)
    assert "💡" not in table.last
    await table.time_passes(1)
    assert table.phase == "reveal"
    await table.phase_runs_out()
    assert table.game.turn.side == bob.id


async def test_three_players_rotate_for_equal_turns(table):
    ann, bob, cy = players = await table.start("soundalikes classic target=1")
    for guesser, stealer in ((ann, bob), (bob, cy), (cy, ann)):
        await solves(guesser, 2 if guesser is cy else 1)
        await table.phase_runs_out()
        await solves(stealer)
        await turn_ends(table)
    assert [player.score for player in players] == [2, 2, 3] and "Cy wins" in table.last


async def test_three_unsolved_tie_breaks_share_the_win(table):
    players = await table.start("soundalikes rounds=1", "Ann", "Bob")
    for player in players:
        await solves(player)
        await turn_ends(table)
    await table.time_passes(3 * 40)
    assert "Ann and Bob share the win" in table.last


@pytest.mark.parametrize("level", ["easy", "hard", "mixed"])
async def test_levels_are_matched_between_teams(table, level):
    ann, bob, *_ = await table.start(f"soundalikes level={level}", *FOUR)
    dealt = []
    for player in (ann, bob):
        await solves(player, 3)
        dealt.append([puzzle.card.level for puzzle in table.game.puzzles])
        await turn_ends(table)
    assert dealt[0] == dealt[1] and (level == "mixed" or set(dealt[0]) == {level})


async def test_a_human_coach_alone_sees_the_answer_and_the_game_is_unranked(table):
    ann, bob, cy, di = await table.start("soundalikes coach=human rounds=2", *FOUR)
    assert "Only this turn's coach" in await cy.presses("Coach")
    assert "cannot guess" in await ann.dms(answer(table))
    await table.time_passes(30)
    assert answer(table) in ann.inbox[-1] and not cy.inbox and "💡" not in table.last
    for coach, count in ((ann, 3), (bob, 1), (cy, 1), (di, 1)):
        for _ in range(count):
            card = await coach.presses("Coach")
            await coach.presses("Correct", on=card)
        assert "from earlier" in await coach.presses("Correct", on=card)
        await turn_ends(table)
    assert (ann.score, bob.score) == (7, 2) and "No ranked games" in await ann.types("leaderboard")


async def test_the_host_can_award_a_guess_in_the_turn_or_at_the_reveal(table):
    ann, bob = await table.start("soundalikes rounds=1", "Ann", "Bob")
    await solves(ann)
    await turn_ends(table)
    await ann.presses("Award this puzzle", on=await ann.presses("Menu"))
    await table.phase_runs_out()
    assert "Only the host" in await bob.presses("Award a guess")
    claims = await ann.presses("Award a guess")
    (label,) = claims.buttons
    assert "Awarded to Bob" in await ann.presses(label, on=claims)
    assert "already" in await ann.presses(label, on=claims)
    await table.phase_runs_out()
    assert "Bob wins with 2 points" in table.last


async def test_a_wrong_guess_writes_nothing_yet_keeps_the_game_alive(table):
    ann, bob = await table.start("race", "Ann", "Bob")
    for _ in range(4):
        await bob.says("feed the cat")
        await turn_ends(table)
    assert table.game.active() == [bob.id]
    break_the_disk(table)
    edits = table.chat.edits
    assert "Not that" in await ann.dms("feed the cat") and await bob.says("feed the dog") is None
    assert table.chat.edits == edits


async def test_a_flood_gets_one_note_and_even_a_right_guess_in_it_does_not_count(table):
    ann, _ = await table.start("race", "Ann", "Bob")
    notes = [await ann.says(f"guess {number}") for number in range(40)]
    (note,) = filter(None, notes)
    assert "too many" in note and await ann.dms(answer(table)) is None and ann.score == 0
    await table.time_passes(10)
    assert "4 points" in await guesses(ann, answer(table))


async def test_nobody_guesses_during_a_pause(table):
    ann, _ = await table.start("race", "Ann", "Bob")
    await table.time_passes(10)
    await ann.types("pause")
    assert "paused" in await ann.dms(answer(table))
    await table.time_passes(100)
    await ann.types("resume")
    assert table.seconds_left == 30 and "💡" not in table.last


async def test_the_game_moves_on_when_a_whole_team_leaves(table):
    ann, bob, cy, _ = await table.start("soundalikes", *FOUR)
    for player in (ann, cy):
        await player.types("leave")
    await turn_ends(table)
    assert table.game.turn.side == bob.side


async def test_a_community_sees_every_puzzle_before_any_twice(table):
    await table.start("race", "Ann")
    game, seen = table.game, {table.game.puzzle.card.key}
    at = Moment(table.now, table.dispatcher.coordinator.table_at(table.place).community.dealer)
    for _ in range(len(LIVE) - 1):
        game.puzzles = []
        game.draw(game.next_level(at), at)
        seen.add(game.puzzle.card.key)
    assert seen == {card.key for card in LIVE}


async def test_someone_who_left_the_lobby_comes_back_to_a_team(table):
    ann, *_, ed = players = table.people(*FOUR, "Ed")
    for player in players:
        await player.types("play soundalikes")
    await ed.types("leave")
    await ann.presses("Start")
    await ed.types("join")
    assert ed.side == ann.side and len(table.game.scores) == 2
