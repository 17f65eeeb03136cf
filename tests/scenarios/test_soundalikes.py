"""Whole games of Soundalikes and the race, on each chat platform."""

from tests.rooms.soundalikes import answer, clue, guesses, solves, turn_ends

FOUR = ("Ann", "Bob", "Cy", "Di")


async def test_each_bonus_a_pass_a_steal_and_a_tie_break(room):
    ann, bob, cy, di = await room.start("soundalikes preset=party target=9", *FOUR)
    assert ann.side == cy.side != bob.side == di.side

    assert clue(room) in await ann.presses("Guess") and answer(room) not in room.last
    assert "Yes!" in await guesses(ann, answer(room))
    await solves(cy, 2)
    assert ann.score == 3 + 3 and "+3" in room.last
    await turn_ends(room)

    await room.time_passes(45)
    assert "💡" in room.last
    await solves(bob, 3)
    assert bob.score == 3 + 2
    await turn_ends(room)

    assert "Only Cy may pass" in await ann.presses("Pass")
    await cy.presses("Pass")
    await solves(ann)
    await room.restart()
    await solves(ann)
    assert "Steal!" in room.last and clue(room, 0) in room.last
    assert not room.count(answer(room, 0))
    await guesses(di, answer(room, 0))
    assert "stolen by Di" in room.last and (ann.score, bob.score) == (8, 6)
    await turn_ends(room)

    await room.time_passes(85)
    await solves(bob, 3)
    assert bob.score == 6 + 3 + 1
    await turn_ends(room)
    assert "Team Llamas wins with 10 points" in room.last

    await ann.types("play soundalikes rounds=1")
    await bob.presses("Join")
    await ann.presses("Start")
    for player in (ann, bob):
        await solves(player)
        await turn_ends(room)
    assert "Tie-break, puzzle 1 of 3" in room.last
    await room.phase_runs_out()
    assert answer(room, 0) in room.last
    await solves(bob)
    await room.phase_runs_out()
    assert "Bob wins" in room.last and "#1 Bob: 3 points · 2 wins" in await ann.types("leaderboard")


async def test_a_race_by_the_old_rules(room):
    ann, bob = await room.start("race rounds=2 speed=off", "Ann", "Bob")
    assert clue(room) in room.last and not bob.inbox
    posted = len(room.messages)
    assert "Not that" in await guesses(bob, "feed the cat")
    assert "2 points" in await guesses(ann, answer(room))
    await room.time_passes(20)
    assert "💡" in room.last and len(room.messages) == posted and not room.count(answer(room))
    assert "1 point" in await guesses(room.person("Cy"), answer(room))
    await bob.presses("I give up")
    assert answer(room) in room.last and "Solved by Ann and Cy" in room.last
    assert len(room.messages) == posted
    await room.phase_runs_out()
    await turn_ends(room)
    assert "Ann wins with 2 points" in room.last


async def test_a_right_answer_however_it_is_dressed(room):
    ann, _ = await room.start("race rounds=5", "Ann", "Bob")
    dressings = ["“{}”", "{}!", "  THE {}  ", "*{}* :tada:"]
    for dress in dressings:
        typed = answer(room).removeprefix("The ").removeprefix("A ").replace(" and ", " & ")
        assert "Yes!" in await ann.dms(dress.format(typed.replace("'", "’")))
        await turn_ends(room)


async def test_guesses_that_do_not_count_change_nothing_and_get_one_note(room):
    ann, bob, cy, _ = await room.start("soundalikes", *FOUR)
    form, first = await cy.presses("Guess"), answer(room)
    await solves(ann)
    state = room.game.model_dump()
    notes = [await bob.dms(answer(room)) for _ in range(3)]
    assert "not your turn" in notes[0] and notes[1:] == [None, None]
    assert "Too late" in await cy.fills(form, answer(room))
    assert "earlier puzzle" in await cy.dms(first)
    assert room.game.model_dump() == state
