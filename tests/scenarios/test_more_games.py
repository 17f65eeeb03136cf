"""One whole game of each, on each chat platform."""

from tests.rooms.court import number_of, objects, sentence, swaps, trial_of, worth
from tests.rooms.turns import all_check, discards, host_moves_first, mover, plays


async def test_solitaire(room):
    (ann,) = await room.start("solitaire", "Ann")
    best = worth(ann, 8)
    await ann.hands_in(sentence(ann, 8), "Lock")
    assert f"Ann scores {best} points, unjudged. A new personal best!" in room.last
    await ann.presses("Rematch")
    assert f"Your best is {best}" in room.last
    await ann.hands_in(sentence(ann, 2), "Lock")
    assert f"your best is {best}, unjudged" in await ann.types("stats")
    assert "No ranked games" in await ann.types("leaderboard")


async def test_stud(room):
    ann, bob, cy = players = await room.start("stud rounds=1 fanfare=off")
    assert "not your turn" in await ann.presses("Check") and mover(players) is bob
    assert (await ann.presses("My Hand")).text.count(": ") == 2
    await bob.presses("Bet 2")
    await cy.presses("Fold")
    await ann.presses("Call 2")
    assert "Pot: 7" in room.last and "Cy: folded" in room.last
    await all_check(players)
    assert "not yours to write" in await cy.presses("Write")
    await ann.hands_in(sentence(ann, 6), "Lock")
    await bob.hands_in(sentence(bob, 2), "Lock")
    await objects(bob, ann)
    await room.all_press("Done", [ann, bob])
    await ann.presses("Stand by it")
    await cy.thumbs_down(trial_of(ann))
    assert [player.score for player in players] == [47, 54, 49]
    assert "Bob wins with 54 chips" in room.last and "#1 Bob" in await ann.types("leaderboard stud")


async def test_draw(room):
    ann, bob, cy = players = await room.start("draw rounds=1 fanfare=off")
    await all_check(players)
    assert "You drew" in await swaps(ann, 1, 2, 3)
    await room.all_press("Keep all", [bob, cy])
    await all_check(players)
    assert "more than 5 cards" in await ann.writes(sentence(ann, 6))
    for player in players:
        await player.hands_in(sentence(player, 3), "Lock")
    for voter, author in ((ann, cy), (bob, cy), (cy, ann)):
        await voter.presses(f"Vote {number_of(author)}")
    assert "Cy wins with 52 chips" in room.last


async def test_spokes(room):
    ann, bob = await host_moves_first(room, "spokes", "Ann", "Bob")
    for _ in range(9):
        await plays(ann)
        await discards(bob)
    assert "still your turn" in await ann.dms("three little words")
    await plays(ann)
    await bob.presses("Let it stand")
    assert "Ann wins with 10 cards" in room.last


async def test_spokes_solo(room):
    (ann,) = await room.start("spokes-solo", "Ann")
    points = sum([await plays(ann) for _ in range(10)])
    await plays(ann)
    await ann.presses("Take back")
    for _ in range(24):
        await discards(ann)
    assert f"Ann scores {points} points" in room.last and len(room.messages) == 2


async def test_relay(room):
    ann, bob = await host_moves_first(room, "relay", "Ann", "Bob")
    first, second = await plays(ann), await plays(bob, "Start a new sentence")
    for _ in range(2):
        first += await plays(ann, "Add to 1")
        second += await plays(bob, "Add to 2")
    first += await plays(ann, "Finish 2")
    await discards(bob)
    first += await plays(ann, "Finish 1")
    await bob.presses("Let it stand")
    assert (ann.score, bob.score) == (first + 10 + 2 * 20, second + 10) and "Ann wins" in room.last


async def test_the_show(room):
    ann, bob, cy, judy = await room.start(
        "show preset=party fanfare=off", "Ann", "Bob", "Cy", "Judy"
    )
    total = 0
    for times in (1, 2, 3):
        total += times * (worth(ann, 8) + 10)
        await ann.hands_in(sentence(ann, 8), "Buzz")
        for player in (bob, cy):
            await player.hands_in(sentence(player, 2), "Buzz")
        await judy.presses("Done")
        await room.phase_runs_out()
    dollars = 5 * worth(ann, 6)
    await ann.hands_in(sentence(ann, 6), "Buzz")
    assert f"Ann wins with {total} points" in room.last and f"${dollars} of play money" in room.last
    await room.start("show fanfare=off", "Bob", "Cy", "Judy")
    assert "Returning champion: Ann" in room.last
