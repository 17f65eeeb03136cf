"""Resident memory as whole games come and go: python -m bench.finished DATABASE"""

import asyncio
import itertools
import os
import sys

from bench.processes import STRIDE, resident_mebibytes
from bench.tables import Nowhere
from bot.dispatcher import Dispatcher, Resources
from bot.engine.phase import Move
from bot.ports.events import Command, DirectMessage, Person, Place
from bot.ports.timekeeper import Timekeeper
from gabfest.garbage import pace_collections
from storage.store import opened

_GAMES, _AT_ONCE = 10_000, 100


async def _play(dispatcher, number):
    """A round of Stories between two new people, in a channel that has never had one."""
    place = Place(f"discord:{number % _AT_ONCE}", str(number))
    ann, bob = Person(f"a{number}", "Ann"), Person(f"b{number}", "Bob")
    await dispatcher.handle(Command(place, ann, "play stories rounds=1"))
    table = dispatcher.coordinator.table_at(place)
    await dispatcher.handle(Command(place, bob, "join"))
    await table.play(Move(ann, "start"))
    await asyncio.gather(*(dispatcher.handle(DirectMessage(one, "The end.")) for one in (ann, bob)))
    for _ in ("writing", "review"):
        await table.play(Move(ann, "skip"))
    assert table.game.won


async def main(database):
    clock, numbers = Timekeeper(), itertools.count()
    async with opened(database) as store:
        resources = Resources(store)
        pace_collections(resources.metrics)
        dispatcher = Dispatcher(Nowhere(), resources, clock)
        await dispatcher.start()
        for done, mark in itertools.pairwise(range(0, _GAMES + 1, STRIDE)):
            for _ in range((mark - done) // _AT_ONCE):
                await asyncio.gather(*(_play(dispatcher, next(numbers)) for _ in range(_AT_ONCE)))
            await clock.quiet(10)
            held = resident_mebibytes(os.getpid())
            print(f"  after {mark:,} finished games: {held:.1f} MiB", file=sys.stderr)
        assert await store.count_games() == (0, _GAMES)


asyncio.run(main(sys.argv[1]))
