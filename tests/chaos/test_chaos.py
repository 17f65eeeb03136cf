"""A short `make chaos`, and proof that its checks can fail."""

from copy import deepcopy

import pytest

from tests.chaos.breakages import BREAKAGES
from tests.chaos.channels import DiscordChannel
from tests.chaos.evidence import Dm
from tests.chaos.history import watched
from tests.chaos.ledger import Ledger
from tests.chaos.run import Chaos
from tests.gabfest.program import ROOT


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


def _drop_placings(evidence):
    for placings in evidence.records.results.values():
        placings.clear()


TAMPERING = (
    ("lost", lambda evidence: _last_without(evidence, "text", "")),
    ("lost", _drop_thumbs),
    ("lost", _drop_placings),
    ("lost", lambda evidence: evidence.records.entries.clear()),
    ("lost", lambda evidence: setattr(evidence, "is_voided", True)),
    ("left up", lambda evidence: setattr(evidence, "hidden", "Story")),
    ("unanswered", lambda evidence: evidence.dms.append(Dm("1", True, []))),
    ("scored twice", _pay_again),
    ("stuck", lambda evidence: evidence.saves[-1].state.update(ending=None)),
    ("stuck", lambda evidence: evidence.records.results.clear()),
    ("stuck", lambda evidence: evidence.saves[-1].state["pause"].update(number=1)),
    ("stuck", _stand_still),
    ("doubled", lambda evidence: evidence.posts.append(evidence.posts[0])),
)


async def test_kills_and_faults_lose_nothing_and_each_check_can_fail(tmp_path):
    async with watched(str(tmp_path / "gabfest.db")) as history:
        plans = ["stories", "whosaid", "race", "a take-down", "daily"]
        chaos = Chaos(tmp_path, history, seed=3, kills=2, plans=plans)
        chaos.platforms = (DiscordChannel,)  # At its real limits, Slack would take minutes.
        ledger = await chaos.run()
        assert not ledger.faults
        assert ledger.counts["receipts"] > 20
        with_juries = [game for game in chaos.evidence() if game.thumbs]
    for kind, tamper in TAMPERING:
        ledger = Ledger()
        for evidence in deepcopy(with_juries):
            tamper(evidence)
            ledger.audit(evidence)
        assert kind in {found for found, _ in ledger.faults}


@pytest.mark.parametrize("breakage", BREAKAGES.values(), ids=BREAKAGES)
def test_each_breakage_still_fits_the_source(breakage):
    assert breakage.old in (ROOT / breakage.file).read_text(encoding="utf-8")
