"""Teams where everyone plays, the race's points, hints, wrong guesses on show, and Together."""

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


@pytest.mark.parametrize(("solvers", "points"), [(1, 1), (2, 2), (3, 2)])
async def test_a_puzzle_closes_eight_seconds_after_a_solve_and_half_earn_more(
    table, solvers, points
):
    otters, llamas = await in_teams(table)
    assert "banked" in await llamas[0].dms(answer(table))
    await table.time_passes(10)
    for player in otters[:solvers]:
        await solves(player)
        await table.time_passes(1)
    assert table.seconds_left == pytest.approx(8 - solvers)
    await table.phase_runs_out()
    assert (otters[0].score, llamas[0].score, table.phase) == (points, 0, "answer")


async def test_a_banked_steal_pays_once_if_the_team_misses_and_giving_up_does_not_stop_it(table):
    otters, llamas = await in_teams(table)
    await table.all_press("I give up", otters)
    await table.time_passes(30)
    for player in llamas[:2]:
        await solves(player)
    await table.phase_runs_out()
    assert "Stolen by Team Llamas" in table.last and (otters[0].score, llamas[0].score) == (0, 1)
    await table.phase_runs_out()
    assert "Team Llamas: your puzzle" in table.last


async def test_in_teams_the_chat_earns_no_bonus_and_banks_nothing(table):
    otters, llamas = await in_teams(table)
    assert "press Guess" in await otters[0].says(answer(table))
    for player in otters[1:]:
        await solves(player)
    assert otters[0].score == 1
    await table.phase_runs_out()
    await solves(otters[0])
    assert "banks nothing" in await otters[0].says(answer(table))
    await table.phase_runs_out()
    assert (otters[0].score, llamas[0].score) == (1, 0)


async def test_the_usual_game_for_25_takes_ten_minutes_and_a_message_a_puzzle(table):
    players = await table.start("soundalikes", *(f"P{n}" for n in range(25)))
    began, puzzles = table.now, 0
    assert "About 10 minutes" in table.find("who's in")
    while table.phase != "over":
        if table.phase == "team_heat":
            puzzles += 1
            await table.time_passes(18)
            for player in players[: 1 if puzzles == 2 else 2]:
                await solves(player)
        await table.phase_runs_out()
    assert puzzles == 18 and len(table.messages) == 21 and 9 <= (table.now - began) / 60 <= 11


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
    await offers(bob, "first zib")
    assert "already" in await offers(bob, "another zib")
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


async def test_neither_a_rivals_spoiler_nor_leaving_changes_the_half(table):
    otters, llamas = await in_teams(table)
    await llamas[0].says(answer(table))
    for player in otters[:2]:
        await solves(player)
    await table.phase_runs_out()
    assert otters[0].score == 2 and "First: Ann" in table.last
    await table.phase_runs_out()
    for player in llamas[2:]:
        await player.types("leave")
    assert "has 1 point" in await llamas[0].dms(answer(table))


async def test_the_room_is_told_of_an_award(table):
    ann, *_ = await table.start("race")
    await table.phase_runs_out()
    claims = await ann.presses("Award a guess")
    await ann.presses(next(iter(claims.buttons)), on=claims)
    assert "The host awarded it to Ann" in table.last
