"""Whole games of Court, on each chat platform."""

from tests.rooms.court import (
    all_lock,
    hand,
    locks,
    number_of,
    objects,
    sentence,
    swaps,
    trial_of,
    worth,
)


async def test_objections_overruled_sustained_and_tied_then_a_winner(room):
    names = ("Ann", "Bob", "Cy", "Di")
    ann, bob, cy, di = players = await room.start(
        "court preset=party rounds=1 scoring=cards", *names
    )
    form = await ann.presses("Write")
    assert all(edge.text in form for card in hand(ann) for edge in card.faces)
    assert "first!" in await locks(ann)
    await bob.presses("Lock", on=await bob.dms(sentence(bob, 4)))
    await all_lock([cy, di])
    for objector, author in ((bob, ann), (cy, bob), (di, cy)):
        await objects(objector, author)
    await room.all_press("Done", players)

    await ann.dms("It happened to my aunt.")
    await room.restart()
    await room.phase_runs_out()
    assert "It happened to my aunt." in trial_of(ann)
    votes = [(cy, ann, "👍"), (di, ann, "👍"), (ann, bob, "👎"), (di, bob, "👎")]
    for juror, author, thumb in [*votes, (ann, cy, "👍"), (bob, cy, "👎")]:
        await juror.reacts(trial_of(author), thumb)

    assert "Overruled" in trial_of(ann) and "Sustained" in trial_of(bob)
    assert "Overruled" in trial_of(cy) and "👍 1 for, 👎 1 against" in trial_of(cy)
    assert [p.score for p in players] == [worth(ann) + 10, -5, worth(cy, 4), worth(di, 4) - 5]
    assert "Ann wins" in room.last and "#1 Ann" in await bob.types("leaderboard court")


async def test_a_hung_jury(room):
    ann, bob, cy = players = await room.start("court preset=party target=5 scoring=cards")
    for player in (ann, bob):
        five = next(e.text for card in hand(player) for e in card.faces if e.points == 5)
        await player.hands_in(f"{five} xylophones", "Lock")
    await cy.presses("Sit out", on=await cy.presses("Lock"))
    await room.all_press("Done", players)
    assert "Hung jury!" in room.last and ann.score == bob.score == 5
    old = hand(ann)
    await room.phase_runs_out()

    assert hand(ann) != old and "not yours to write" in await cy.presses("Write")
    await all_lock([ann, bob], size=6)
    assert "Object" not in room.last.buttons and "Ann" not in room.last
    best = f"Vote {number_of(bob)}"
    assert "in the running" in await ann.presses(best)
    await cy.presses(best)
    assert "Bob wins with 5 points" in room.last and sentence(bob, 6) in room.last


async def test_a_word_on_no_card_comes_back_for_editing(room):
    ann, _ = await room.start("court wild=off", "Ann", "Bob")
    await ann.writes(sentence(ann))
    noun = next(card for card in hand(ann) if card.kind == "noun").faces[1].text
    text = f"{sentence(ann, 2)} {noun}z qq qq"
    refusal = await ann.writes(text)
    assert f"“{noun.split()[-1]}z” is not on your cards; you have “{noun}”" in refusal
    assert (refusal if refusal.is_form else await ann.presses("Edit", on=refusal)).value == text
    assert room.game.entries[ann.id].text == sentence(ann)


async def test_swapping_and_a_latecomers_first_press(room):
    ann, bob = await room.start("court discard=on", "Ann", "Bob")
    before = hand(ann)
    assert "You drew" in await swaps(ann, 1, 2)
    await bob.presses("Keep all")
    assert {card.key for card in before} - {card.key for card in hand(ann)} == {
        c.key for c in before[:2]
    }
    cy = room.person("Cy")
    shown = await cy.presses("My Hand")
    assert sum(": " in line for line in shown.text.splitlines()) == len(hand(cy)) == 10
