import pytest

from adapters.discord.sharding import Shards
from bot.ports.store import Changes, Claim, StoreError
from storage.store import SqlStore
from tests import postgres
from tests.storage.test_store import saved


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("second", "clashes"),
    [
        (Shards([2, 3], 4).claims(), False),
        (Shards([1, 2], 4).claims(), True),
        (Shards([4], 8).claims(), True),
        (Shards().claims(), True),
        ([Claim("slack", "T1")], False),
    ],
)
async def test_no_server_is_ever_claimed_twice(database, second, clashes):
    async with await SqlStore.open(database) as other:
        async with await SqlStore.open(database) as first:
            assert await first.claims.take(Shards([0, 1], 4).claims())
            assert await other.claims.take(second) != clashes
            await first.save(saved("g"), Changes())
            if clashes:  # It kept none of those that were free.
                assert await first.claims.take(Shards([2, 3], 4).claims())
        assert await other.claims.take(second)


@pytest.mark.parametrize("successor", [Shards(), Shards([1], 2)])
async def test_a_process_that_lost_its_lock_writes_only_until_it_is_replaced(
    postgres_url, successor
):
    async with await SqlStore.open(postgres_url) as old, await SqlStore.open(postgres_url) as new:
        assert await old.claims.take(Shards().claims())
        await postgres.cut_connections(postgres_url)
        await old.save(saved("before"), Changes())
        assert await new.claims.take(successor.claims())
        with pytest.raises(StoreError, match="taken over"):
            await old.save(saved("after"), Changes())
        assert [game.id for game in await new.saved_games("discord")] == ["before"]
