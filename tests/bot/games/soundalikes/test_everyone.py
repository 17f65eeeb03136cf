"""Teams where everyone plays, the race's points, hints, wrong guesses on show, and Together."""

import re

import pytest

from bot.games.catalogue import GAMES
from bot.language.answers import judge
from bot.language.hints import letter_hints
from bot.ports.events import Press
from tests.rooms.soundalikes import answer, clue, guesses, solves, turn_ends

EIGHT = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


async def in_teams(room, options=""):
    players = await room.start(f"soundalikes preset=party {options}", *EIGHT)
    await room.phase_runs_out()
    return players[::2], players[1::2]


async def test_teams_are_announced_and_anyone_can_ask_for_theirs(room):
    _, bob, *_ = await room.start("soundalikes", *EIGHT)
    teams = room.last
    assert "Team Otters\nAnn, Cy, Ed and Gus" in teams
    await room.time_passes(30)
    asked = await bob.presses("Which team am I on?", on=room.find("The teams"))
    assert "Team Llamas, with Di, Flo and Hal" in asked


async def plays_a_puzzle(room, solvers, missers=()):
    """The solvers answer in order and the missers guess wrong. Then the next puzzle opens."""
    for player in missers:
        await player.dms("no idea at all")
    for player in solvers:
        await room.time_passes(1)
        await solves(player)
    await turn_ends(room)


def team_scores(room):
    return room.game.scores["team:0"], room.game.scores["team:1"]


async def test_the_larger_share_takes_the_puzzle_and_the_answer_shows_why(room):
    otters, llamas = await in_teams(room)
    await plays_a_puzzle(room, [*llamas[:2], *otters[:2]], [otters[2], *llamas[2:]])
    shown = room.find("the answer")
    assert team_scores(room) == (1, 0)
    assert "Team Otters: 2 of 3" in shown
    assert "Team Llamas: 2 of 4" in shown


async def test_equal_shares_go_to_the_first_solve(table):
    otters, llamas = await in_teams(table)
    await plays_a_puzzle(table, [llamas[0], *otters[:2]], [llamas[1], *otters[2:]])
    assert team_scores(table) == (0, 1)


async def test_an_unsolved_puzzle_goes_to_nobody(table):
    otters, llamas = await in_teams(table)
    await plays_a_puzzle(table, [], [*otters, *llamas])
    assert team_scores(table) == (0, 0)


async def test_a_solve_does_not_shorten_the_puzzle(table):
    otters, _ = await in_teams(table)
    before = table.seconds_left
    for player in otters:
        await solves(player)
    assert table.seconds_left == before


async def test_a_puzzle_closes_once_everyone_has_solved_it_or_given_up(table):
    otters, llamas = await in_teams(table)
    for player in (otters[0], *llamas[:2]):
        await solves(player)
    await table.all_press("I give up", [*otters[1:], *llamas[2:]])
    assert table.phase == "answer"
    assert team_scores(table) == (0, 1)


async def test_a_player_stops_counting_after_three_puzzles_without_a_guess(table):
    otters, llamas = await in_teams(table)
    await plays_a_puzzle(table, [], otters)
    await table.restart()
    for _ in range(2):
        await plays_a_puzzle(table, [*otters[:3], *llamas])
    assert team_scores(table) == (0, 2)
    await plays_a_puzzle(table, [*otters[:3], *llamas])
    assert team_scores(table) == (1, 2)


async def test_leaving_during_a_puzzle_does_not_raise_a_share(table):
    otters, llamas = await in_teams(table)
    await plays_a_puzzle(table, [], otters[:2])
    await otters[1].types("leave")
    await plays_a_puzzle(table, [otters[0], llamas[0]])
    assert team_scores(table) == (0, 1)
    await plays_a_puzzle(table, [otters[0], llamas[0]])
    assert team_scores(table) == (1, 1)


async def test_an_answer_in_the_chat_shuts_out_only_the_spoilers_teammates(table):
    otters, llamas = await in_teams(table)
    await otters[0].says(answer(table))
    await plays_a_puzzle(table, [*otters[1:], *llamas[:2]], llamas[2:])
    assert team_scores(table) == (0, 1)
    assert "Team Otters: 1 of 4" in table.find("the answer")


async def test_a_tied_game_goes_to_the_most_first_solves(table):
    otters, llamas = await in_teams(table, "rounds=1")
    await plays_a_puzzle(table, [llamas[0]])
    await plays_a_puzzle(table, [llamas[0], otters[0]], [llamas[1]])
    for _ in range(4):
        await plays_a_puzzle(table, [])
    assert team_scores(table) == (1, 1)
    assert table.game.winners == ["team:1"]
    assert "2 to 0" in table.last


async def test_a_game_that_is_level_on_first_solves_too_has_a_tie_break(table):
    otters, llamas = await in_teams(table, "rounds=1")
    for solvers in ([otters[0]], [llamas[0]], [], [], [], []):
        await plays_a_puzzle(table, solvers)
    assert table.phase == "tie_break"


async def test_a_target_ends_the_game_as_soon_as_a_team_reaches_it(table):
    otters, _ = await in_teams(table, "target=1")
    await plays_a_puzzle(table, [otters[0]])
    assert table.game.winners == ["team:0"]


async def test_the_host_can_award_an_unsolved_puzzle_to_either_team_once(table):
    (ann, *_), _ = await in_teams(table)
    await table.phase_runs_out()
    claims = await ann.presses("Award a guess")
    for label in reversed(claims.buttons):
        await ann.presses(label, on=claims)
    assert team_scores(table) == (0, 1)


async def test_people_in_a_voice_channel_are_told_once_to_mute(table):
    otters, _ = await in_teams(table)
    await plays_a_puzzle(table, otters)
    assert table.count("mute yourself") == 1


async def test_the_usual_game_for_25_takes_as_long_as_it_says_and_a_message_a_puzzle(table):
    players = await table.start("soundalikes", *(f"P{n}" for n in range(25)))
    began, puzzles = table.now, 0
    assert "About 15 minutes" in table.find("who's in")
    while table.phase != "over":
        if table.phase == "team_heat":
            puzzles += 1
            await table.time_passes(18)
            for player in players if puzzles == 7 else ():  # Nobody waits for an idle player.
                await player.dms("no idea at all")
            for player in players[: 1 if puzzles == 2 else 2]:
                await solves(player)
        await table.phase_runs_out()
    assert puzzles == 18
    assert len(table.messages) == 21
    assert 14 <= (table.now - began) / 60 <= 16


@pytest.mark.parametrize("asked", ["coach=human", "classic", "everyone=off"])
async def test_a_big_table_plays_in_turns_if_it_asks(table, asked):
    await table.start(f"soundalikes {asked}", *EIGHT)
    assert table.phase == "solving" and table.game.target == 30
    assert table.game.options.hints == ("coaching" if asked == "classic" else "letters")


@pytest.mark.parametrize("option", ["target=30", "steal=team"])
async def test_a_target_or_a_way_to_steal_changes_no_other_rule(table, option):
    await table.start(f"soundalikes {option}", *EIGHT)
    assert table.game.all_play
    assert table.game.options.hints == "letters"


async def test_the_race_pays_by_the_hints_and_for_being_first(table):
    players = await table.start("race", *EIGHT[:5])
    for player, wait in zip(players, (4, 9, 1, 13, 12), strict=True):
        await table.time_passes(wait)
        await solves(player)
    assert [player.score for player in players] == [4, 3, 2, 1, 1]
    assert "First: Ann, in 4.0 seconds" in table.last


async def test_first_means_first_sent(table):
    table.chat.grace = 3
    ann, bob, _ = await table.start("race")
    form = await ann.presses("Guess")
    await table.send(Press(table.place, ann.person, table.last.buttons["Guess"], sent_at=table.now))
    await table.time_passes(5)
    await solves(bob)
    await table.send(
        Press(table.place, ann.person, form.handle.action, answer(table), "", table.now - 1)
    )
    assert (ann.score, bob.score) == (4, 3)


async def test_a_tie_goes_to_the_lower_total_time(table):
    ann, bob = await table.start("race rounds=2", "Ann", "Bob")
    for first, second, gap in ((ann, bob, 1), (bob, ann, 5)):
        await solves(first)
        await table.time_passes(gap)
        await solves(second)
        await table.phase_runs_out()
    assert "Bob wins with 7 points" in table.last and "faster by 4 seconds" in table.last


async def test_a_day_long_race_has_no_speed_points(table):
    ann, bob = await table.start("race pace=day rounds=1", "Ann", "Bob")
    await solves(ann)
    await table.time_passes(3600)
    await solves(bob)
    await turn_ends(table)
    assert "Ann and Bob share the win with 1 point" in table.last


async def test_an_answer_in_the_open_pays_neither_the_spoiler_nor_a_copier(table):
    ann, bob, cy, di = players = await table.start("race", *EIGHT[:4])
    await solves(ann)
    await solves(bob)
    await table.time_passes(1)
    assert "worth 1 point. Next time press Guess" in await ann.says(answer(table))
    assert "worth nothing" in await cy.says(answer(table))
    await solves(di)
    assert [player.score for player in players] == [1, 4, 0, 1]


@pytest.mark.parametrize(
    ("phrase", "hints"),
    [
        ("Take out the trash", ("T••• o•• t•• t•••• (4, 3, 3, 5)", "T••• o•• t•• trash")),
        ("The Titanic", ("T•• T•••••• (3, 7)", "T•• Tit••••")),
        ("Don't stop (a song)", ("D••'• s••• (4, 4)", "Don't s•••")),
        ("Plan B", ("P••• B (4, 1)",)),
        ("U S A", ("• • • (1, 1, 1)", "U • •")),
    ],
)
def test_letter_hints(phrase, hints):
    assert letter_hints(phrase) == hints


def test_no_letter_hint_is_the_answer():
    for card in GAMES["race"].deck.cards:
        assert all("•" in hint for hint in letter_hints(card.answer)), card.answer
        assert judge(letter_hints(card.answer)[0], card.clue, [card.answer]) != "correct"


async def test_a_packs_own_hints_come_first(table):
    rows = "".join(f"Soul Doubt {n},Sold out {n},Tickets\n" for n in ("red", "tan", "sky"))
    await table.person("Mo", moderator=True).uploads("o.csv", f"clue,answer,hint\n{rows}".encode())
    await table.start("race packs=o builtin=off")
    await table.time_passes(14)
    assert table.last.text.count("💡") == 1 and "💡 Tickets" in table.last
    await table.time_passes(14)
    assert "💡 S••• o••" in table.last and "💡 Sold o••" in table.last


async def offers(player, guess):
    return await player.presses("Show This One", on=await guesses(player, guess))


async def test_a_wrong_guess_is_shown_only_if_its_author_asks_and_can_be_hidden_later(room):
    ann, bob, cy = await room.start("race preset=party")
    await guesses(ann, "a private thought")
    assert "without your name" in await offers(bob, "@everyone **moth** | soup")
    assert not room.count("moth")
    await room.restart()
    await solves(cy)
    await room.phase_runs_out()
    assert "Also heard as… “@everyone **moth** soup”\n⚡ First: Cy" in room.last
    await room.phase_runs_out()
    assert "It was by Bob" in await ann.types("hide moth") and not room.count("moth")


async def test_three_are_shown_one_each_and_the_block_list_and_hide_apply(table):
    ann, bob, cy, di, ed = await table.start("race", *EIGHT[:5])
    mo = table.person("Mo", moderator=True)
    await mo.types("settings block=grub")
    assert "is blocked" in await offers(ann, "grubs galore")
    late = await guesses(ed, "too late")
    another = await guesses(bob, "another zib")
    await offers(bob, "first zib")
    assert "already" in await bob.presses("Show This One", on=another)
    assert "Show This One" not in (await guesses(bob, "one more zib")).buttons
    await offers(cy, "second zab")
    await offers(di, "third zob")
    await table.phase_runs_out()
    assert "has its 3" in await ed.presses("Show This One", on=late)
    await ann.types("hide second zab")
    await mo.types("settings block=zob")
    assert "Also heard as… “first zib” · “third •••”\n" in table.find("the answer")


async def test_the_clue_typed_back_is_not_offered(table):
    ann, *_ = await table.start("race")
    assert list((await guesses(ann, clue(table))).buttons) == ["Guess again"]


async def a_run(room, solved, *names):
    players, clocks = await room.start("together", *names), []
    while room.phase != "over":
        if room.phase == "heat":
            clocks.append(room.game.clock.length)
            await solves(players[-1], len(clocks) <= solved)
        await room.phase_runs_out()
    return clocks


async def test_together_has_three_lives_and_a_clock_that_falls_to_twelve(room):
    assert await a_run(room, 9, "Ann", "Bob") == [*range(30, 11, -2), 12, 12]
    assert "Ann and Bob solved 9 puzzles. A new best!" in room.last


@pytest.mark.both_databases
async def test_each_group_has_its_own_best_until_one_of_them_is_forgotten(table):
    await a_run(table, 3, "Ann", "Bob")
    await table.restart()
    await a_run(table, 1, "Bob", "Ann")
    assert "Your best is 3" in table.last
    await a_run(table, 2, "Ann")
    assert "A new best!" in table.last
    ann, bob = table.people("Ann", "Bob")
    assert "best run is 2 alone and 3 with others" in await ann.types("leaderboard together")
    await bob.types("forget-me yes")
    assert (await ann.types("leaderboard together")).text.strip().endswith("2 alone")


async def test_together_seats_four(table):
    await table.start("together", *EIGHT[:4])
    assert "full (4 seats)" in await table.person("Ed").types("join")


async def test_the_room_is_told_of_an_award(table):
    ann, *_ = await table.start("race")
    await table.phase_runs_out()
    claims = await ann.presses("Award a guess")
    await ann.presses(next(iter(claims.buttons)), on=claims)
    assert "The host awarded it to Ann" in table.last


async def test_a_computer_that_solves_a_race_puzzle_is_not_said_to_have_given_up(table):
    await table.start("race computers=12", "Ann")
    await table.time_passes(30)
    missed = 12 - len(table.game.puzzle.solvers)
    assert re.findall(r"(\d+) players? gave up", table.last.text) == (
        [str(missed)] if missed else []
    )


async def test_a_player_who_gives_up_and_then_solves_is_counted_only_as_a_solver(table):
    ann, *_ = await table.start("race")
    await ann.presses("I give up")
    await solves(ann)
    assert "gave up" not in table.last
