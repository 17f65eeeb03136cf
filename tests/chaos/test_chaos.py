"""A short `make chaos`."""

from copy import deepcopy

from tests.chaos.history import watched
from tests.chaos.ledger import Ledger
from tests.chaos.run import Chaos


def _last_without(evidence, part, nothing):
    for entry in evidence.saves[-1].state["entries"].values():
        entry[part] = nothing


def _drop_thumbs(evidence):
    for save in evidence.saves:
        for entry in save.state["entries"].values():
            entry["jury"] = None


def _pay_again(evidence):
    again = deepcopy(evidence.saves[-1])
    again.state["scores"] = {side: 2 * score + 1 for side, score in again.state["scores"].items()}
    evidence.saves.append(again)


def _stand_still(evidence):
    for save in evidence.saves[1:]:
        save.at += 3600


TAMPERING = (
    ("lost", lambda evidence: _last_without(evidence, "text", "")),
    ("lost", _drop_thumbs),
    ("scored twice", _pay_again),
    ("stuck", lambda evidence: evidence.saves[-1].state.update(ending=None)),
    ("stuck", lambda evidence: evidence.results.clear()),
    ("stuck", lambda evidence: evidence.saves[-1].state["pause"].update(number=1)),
    ("stuck", _stand_still),
    ("doubled", lambda evidence: evidence.posts.append(evidence.posts[0])),
)


async def test_kills_and_faults_lose_nothing_and_each_check_can_fail(tmp_path):
    async with watched(str(tmp_path / "gabfest.db")) as history:
        plans = ["stories", "court", "race", "draw"]
        chaos = Chaos(tmp_path, history, seed=3, kills=4, plans=plans)
        ledger = await chaos.run()
        assert not ledger.faults and ledger.counts["receipts"] > 50
        stories = [game for game in chaos.evidence() if game.saves[0].game == "stories"]
    for kind, tamper in TAMPERING:
        ledger = Ledger()
        for evidence in deepcopy(stories):
            tamper(evidence)
            ledger.audit(evidence)
        assert {found for found, _ in ledger.faults} == {kind}


async def test_the_ledger_notices_a_broken_save(tmp_path):
    async with watched(str(tmp_path / "gabfest.db")) as history:
        history.break_the_save()
        chaos = Chaos(tmp_path, history, seed=3, kills=0, plans=["stories", "court", "a crowd"])
        ledger = await chaos.run(patience=3)
    assert any(kind == "lost" and "answered with" in detail for kind, detail in ledger.faults)
