"""Court, played at a table."""

import itertools

import pytest

from bot.games.court.game import Court
from gabfest.simulate import simulate
from tests.rooms.court import (
    all_lock,
    hand,
    locks,
    objects,
    presses_object,
    sentence,
    sentence_of,
    trial_of,
    worth,
)


async def test_the_receipt_shows_each_card_and_what_is_left(table):
    ann, _ = await table.start("court", "Ann", "Bob")
    first, second, *rest = (card.faces[0] for card in hand(ann) if card.faces)
    receipt = await ann.writes(f"{first.text} zzz")
    assert f"✓ {first.text} +{first.points}\n✓ zzz (wild) +0" in receipt
    assert all(edge.text in receipt.text.split("Left over:")[1] for edge in (second, *rest))


async def test_ten_cards_and_the_first_lock_each_add_ten(table):
    ann, bob = players = await table.start("court", "Ann", "Bob")
    words = [card.faces[0].text if card.faces else f"{card.wild or 'z'}zz" for card in hand(ann)]
    receipt = await ann.writes(" ".join(words))
    assert "all ten cards +10" in receipt and "Left over" not in receipt
    points = table.game.entries[ann.id].points
    assert "needs 5 cards" in await locks(bob, 4)
    assert "cannot change" in await bob.dms(sentence(bob))
    await ann.presses("Lock")
    await table.all_press("Done", players)
    assert (ann.score, bob.score) == (points + 10, worth(bob, 4))


async def test_a_rejected_sentence_takes_its_bonus_with_it(table):
    ann, bob = players = await table.start("court scoring=cards", "Ann", "Bob")
    await all_lock(players, size=5)
    await objects(bob, ann)
    await table.all_press("Done", players)
    await ann.presses("Concede")
    assert (ann.score, bob.score) == (0, worth(bob))


@pytest.mark.parametrize(("preset", "fine"), [("party", 5), ("classic", 0), ("work", 0)])
async def test_standing_wins_with_no_jury_and_only_party_fines_the_objector(table, preset, fine):
    ann, bob, cy = await table.start(f"court {preset} scoring=cards")
    await cy.types("leave")
    await locks(ann, 5)
    await locks(bob, 5)
    await objects(bob, ann)
    await table.all_press("Done", [ann, bob])
    await ann.presses("Stand by it")
    assert "Overruled" in trial_of(ann) and bob.score == worth(bob) - fine


async def test_the_first_objector_owns_the_trial(table):
    ann, bob, cy = players = await table.start("court scoring=cards")
    await all_lock(players)
    await objects(bob, ann)
    assert "already" in await presses_object(cy, ann)


async def test_hidden_authors_hide_locks_and_hands(table):
    ann, *_ = players = await table.start("court scoring=cards")
    before = table.last
    await locks(ann)
    assert table.last == before and "All hands" not in before.buttons
    await all_lock(players[1:])
    assert "First to lock" not in sentence_of(ann) and "if it stands" not in sentence_of(ann)


async def test_in_classic_hands_are_open_and_the_first_lock_starts_the_timer(table):
    ann, bob, cy = await table.start("court classic")
    shown = await ann.presses("Bob", on=await ann.presses("All hands"))
    assert hand(bob)[3].faces[0].text in shown
    await ann.writes(sentence(ann))
    await table.time_passes(50)
    assert "first!" in await locks(cy, 2)
    await table.time_passes(10)
    await locks(bob)
    assert table.seconds_left == 80
    await table.phase_runs_out()
    assert [entry.side for entry in table.game.in_order()] == [cy.id, bob.id, ann.id]


async def test_in_classic_the_timer_starts_by_itself_with_no_bonus(table):
    ann, *_ = await table.start("court classic")
    await table.time_passes(121)
    assert "first!" not in await locks(ann) and table.seconds_left == 89


@pytest.mark.parametrize(
    ("clock", "seconds", "bonus"), [("casual", 300, 10), ("lightning", 90, 0), ("fixed", 120, 10)]
)
async def test_clocks(table, clock, seconds, bonus):
    ann, _ = await table.start(f"court clock={clock}", "Ann", "Bob")
    await locks(ann)
    assert table.seconds_left == seconds
    await table.phase_runs_out()
    await table.phase_runs_out()
    assert ann.score == worth(ann) + bonus


@pytest.mark.parametrize("cy_locks", [True, False])
async def test_sudden_death_takes_the_last_to_lock(table, cy_locks):
    ann, bob, cy = players = await table.start("court clock=sudden scoring=cards")
    await all_lock([ann, bob])
    await cy.writes(sentence(cy))
    await (cy.presses("Lock") if cy_locks else table.phase_runs_out())
    await table.all_press("Done", players)
    assert [p.score for p in players] == [worth(ann, 4), worth(bob, 4), 0]
    assert "last to lock" in sentence_of(cy)


async def test_advice_is_playable_and_gives_up_the_lock_bonus(table):
    ann, bob = await table.start("court", "Ann", "Bob")
    warning = await ann.presses("Advice", on=await ann.presses("My Hand"))
    assert "costs you" in warning and not table.game.locks.advised
    advice = (await ann.presses("Show me", on=warning)).text.strip().splitlines()[-1]
    assert "first!" not in await ann.presses("Lock", on=await ann.writes(advice))
    assert "first!" in await locks(bob)


async def test_swaps_are_three_at_most_and_once_a_round(table):
    ann, _ = await table.start("court discard=on scoring=cards", "Ann", "Bob")
    before, wild = hand(ann), next(n for n, card in enumerate(hand(ann), 1) if card.wild == "")
    assert table.game.target == 300 and table.seconds_left == 30
    assert "three at most" in await ann.dms("1 2 3 4")
    assert "“11” is not one of your cards" in await ann.dms("11")
    assert "wild stays" in await ann.dms(str(wild))
    verb = next(card for card in before if "verb" in card.kind)
    await ann.dms(verb.faces[2].text.split()[0])
    assert [card for card in before if card not in hand(ann)] == [verb]
    assert "settled" in await ann.dms("1")


async def test_a_team_shares_a_hand_a_lock_and_a_defence(table):
    ann, bob, cy, di = players = await table.start("court teams=2", "Ann", "Bob", "Cy", "Di")
    assert (await ann.presses("My Hand")).text == (await cy.presses("My Hand")).text
    await all_lock([ann, bob])
    await objects(di, ann)
    await table.all_press("Done", players)
    await cy.dms("We stand together.")
    assert "We stand together." in trial_of(ann) and ann.score == worth(ann, 4)


async def test_someone_who_comes_back_has_the_same_hand(table):
    ann, bob = await table.start("court", "Ann", "Bob")
    before = await bob.presses("My Hand")
    await bob.types("leave")
    await table.restart()
    assert await bob.presses("My Hand") == before
    assert "needs 2 players" in await start_alone(table.other_channel("solo").person(ann.name))


async def start_alone(player):
    await player.types("play you've been sentenced")
    return await player.presses("Start")


async def test_a_tie_in_the_last_vote_is_a_shared_win(table):
    ann, bob = players = await table.start(
        "court target=5 favourites=off scoring=cards", "Ann", "Bob"
    )
    for player in players:
        five = next(e.text for card in hand(player) for e in card.faces if e.points == 5)
        await player.hands_in(f"{five} xylophones", "Lock")
    await table.all_press("Done", players)
    await table.phase_runs_out()
    await all_lock([ann, bob])
    await table.phase_runs_out()
    assert "Ann and Bob share the win" in table.last


VARIANTS = {
    "clock": ["fixed", "first-lock", "casual", "sudden", "lightning"],
    "discard": ["on", "off"],
    "teams": ["0", "2"],
}


@pytest.mark.parametrize("values", list(itertools.product(*VARIANTS.values())), ids="-".join)
async def test_variants_combine(values):
    extras = {"wild": values[1], "packs": "sport,scifi", "computers": "4", "rounds": "2"}
    options = Court.options_type().build("party", dict(zip(VARIANTS, values, strict=True)) | extras)
    (result,) = [result async for result in simulate(Court, options, 1, seed=1)]
    assert result["finished"] and max(result["scores"].values()) > 0
