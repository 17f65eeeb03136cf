"""A short `make chaos`."""

from tests.chaos.run import Chaos


async def test_kills_and_faults_lose_nothing(tmp_path):
    chaos = Chaos(tmp_path, seed=3, kills=4, plans=["stories", "court", "race", "draw"])
    ledger = await chaos.run()
    assert not ledger.faults and ledger.counts["moves with a receipt"] > 50


async def test_the_ledger_notices_a_broken_save(tmp_path):
    chaos = Chaos(tmp_path, seed=3, kills=0, plans=["stories", "court", "a crowd"])
    ledger = await chaos.run(calm_for=3, break_the_save=True)
    assert any(kind == "lost" and "answered with" in detail for kind, detail in ledger.faults)
