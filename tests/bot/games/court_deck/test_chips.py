import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.entries.pot import Pot
from tests.rooms.court import objects, presses_object, sentence
from tests.rooms.turns import all_check, mover


@pytest.mark.parametrize(
    ("stakes", "folded", "merit", "shares"),
    [
        ((5, 5, 5), "", (10, 30, 20), (0, 15, 0)),
        ((5, 5, 5), "a", (None, 20, 20), (0, 8, 7)),
        ((2, 6, 6), "", (40, 10, 20), (6, 0, 8)),
        ((2, 6, 6), "", (40, None, None), (6, 4, 4)),
        ((3, 3, 1), "c", (None, None, None), (4, 3, 0)),
        ((2, 6, 4), "bc", (None, None, None), (6, 4, 2)),
    ],
    ids=["best", "odd chip", "side pot", "side pot rejected", "all rejected", "no one covers"],
)
def test_shares(stakes, folded, merit, shares):
    pot = Pot(stakes=dict(zip("abc", stakes, strict=True)), folded=list(folded))
    merits = {player: value for player, value in zip("abc", merit, strict=True) if value}
    assert tuple(pot.shares(merits).values()) == shares


@given(
    st.lists(
        st.tuples(st.integers(1, 30), st.booleans(), st.integers(-1, 3)), min_size=1, max_size=6
    )
)
def test_chips_are_conserved_and_nobody_wins_more_than_they_covered(seats):
    stakes = {str(n): stake for n, (stake, _, _) in enumerate(seats)}
    folded = [str(n) for n, (_, folds, _) in enumerate(seats) if folds]
    merit = {str(n): value for n, (_, folds, value) in enumerate(seats) if value >= 0 and not folds}
    shares = Pot(stakes=stakes, folded=folded).shares(merit)
    assert sum(shares.values()) == sum(stakes.values())
    for player, won in shares.items():
        assert 0 <= won <= sum(min(stake, stakes[player]) for stake in stakes.values())


async def test_three_raises_at_most_and_no_bet_above_your_chips(table):
    players = await table.start("stud betting=full fanfare=off")
    for hand_over in (False, True):
        while table.phase == "betting":
            player, buttons = mover(players), table.last.buttons
            bet = next((label for label in buttons if label.startswith(("Bet", "Raise"))), None)
            assert (bet is None) == (table.game.pot.bets == 4)
            if bet is None or (refusal := await player.presses(bet)):
                assert bet is None or ("still your turn" in refusal and mover(players) is player)
                await player.presses(next(iter(buttons)))
        assert hand_over or table.game.pot.total == 3 * (1 + 6 * 8)
        if not hand_over:
            await players[0].hands_in(sentence(players[0], 3), "Lock")
            await table.time_passes(60 + 28 + 10)
    assert [player.score for player in players] == [147, 0, 0] and table.game.pot.total == 3
    await players[1].hands_in(sentence(players[1], 3), "Lock")
    await table.time_passes(60 + 28)
    assert [player.score for player in players] == [147, 3, 0]


async def test_a_timeout_checks_or_folds_and_the_last_one_left_wins_unseen(table):
    ann, bob, cy = players = await table.start("stud")
    await table.time_passes(45)
    await cy.presses("Bet 2")
    await ann.types("leave")
    await table.time_passes(45)
    assert [p.score for p in players] == [49, 49, 52] and not table.game.entries
    di = table.person("Di")
    await di.types("join")
    await table.phase_runs_out()
    assert list(table.game.pot.stakes) == [di.id, bob.id, cy.id] and di.score == 49


@pytest.mark.parametrize(("strict", "winner"), [("on", 0), ("off", 1)])
async def test_in_strict_stud_a_failed_objector_folds(table, strict, winner):
    ann, bob, cy = players = await table.start(f"stud strict={strict}")
    await bob.presses("Check")
    await cy.presses("Fold")
    await all_check(players)
    await ann.hands_in(sentence(ann, 2), "Lock")
    await bob.hands_in(sentence(bob, 6), "Lock")
    assert "cannot object" in await presses_object(cy, ann)
    await objects(bob, ann)
    await table.time_passes(36 + 30 + 25)
    assert players[winner].score == 52


async def test_stopping_in_mid_hand_returns_the_stakes(table):
    ann, bob, _ = await table.start("draw")
    await bob.presses("Bet 2")
    await ann.types("stop")
    assert set(table.game.scores.values()) == {50}


async def test_hiding_a_sentence_costs_no_chips(table):
    ann, *_ = players = await table.start("stud")
    await all_check(players)
    await ann.hands_in(sentence(ann, 4), "Lock")
    await table.time_passes(60 + 28)
    await ann.types("hide 1")
    assert [player.score for player in players] == [52, 49, 49]
