"""The processor time of one move, in a process that holds just the games being measured.

A worker for `bench.turns`: python -m bench.moves story|guess DATABASE
"""

import asyncio
import itertools
import sys
import time
from datetime import UTC, datetime
from random import Random

from discord.utils import time_snowflake

from adapters.discord.client import GabfestClient
from bench.chatter import message, wrong_guesses
from bench.tables import Nowhere, live_games
from bench.turns import timed, turns
from bot.dispatcher import Dispatcher, Resources
from bot.ports.events import Person, Place, Press
from bot.ports.timekeeper import Timekeeper
from gabfest.garbage import pace_collections
from storage.store import opened

_AT_ONCE, _A_TURN = 10, 400


class Hurried(Timekeeper):
    """Ten games get every move, which at the true time would be refused as a flood."""

    def __init__(self):
        began, readings = time.time(), itertools.count()
        super().__init__(lambda: began + next(readings) / 10)


class Skipping(Timekeeper):
    """A clock that runs as usual, and can also be put forward."""

    def __init__(self):
        self._skipped = 0
        super().__init__(lambda: time.time() + self._skipped)

    def skip(self, seconds):
        self._skipped += seconds


async def _stories(resources):
    """Ten players in ten games each send a story, wait for their receipts, and so on."""
    clock, rng, numbers = Hurried(), Random(1), itertools.count()
    dispatcher = Dispatcher(Nowhere(), resources, clock)
    await dispatcher.start()
    await clock.quiet(60)
    tables = live_games(dispatcher.coordinator)

    async def send(table):
        place = Place(f"discord:{table.where.guild}", table.where.channel)
        story = f"{table.text} {next(numbers)}"
        press = Press(place, Person(rng.choice(table.players)), table.say, story)
        assert "Story saved" in (await dispatcher.handle(press)).title

    for _ in turns():
        with timed(_A_TURN):
            for _ in range(_A_TURN // _AT_ONCE):
                await asyncio.gather(*map(send, rng.sample(tables, _AT_ONCE)))


async def _guesses(resources):
    async with GabfestClient(resources, Skipping(), read_chat=True) as client:
        chat, nowhere = client.chat, Nowhere()  # It is not logged in.
        chat.post, chat.whisper, chat.edit, chat.delete = nowhere.post, *[nowhere.edit] * 3
        chat.read_dms = nowhere.read_dms
        await client.dispatcher.start()
        await client.time.quiet(60)
        tables = live_games(client.dispatcher.coordinator)
        posts = nowhere.posts
        await wrong_guesses(client, [(table.where, table.players) for table in tables], client.time)
        assert nowhere.posts > posts + len(tables), "No panel was kept in sight"
        last, played = tables[-1], list(client.dispatcher.coordinator.index.by_game.values())[-1]
        now = time_snowflake(
            datetime.fromtimestamp(client.time.now(), UTC)
        )  # An id holds its time.
        client.dispatch("message", message(client, now, last.where, last.players[0], last.text))
        await asyncio.sleep(0.1)
        await client.time.quiet()
        assert played.game.puzzle.solvers, "The game was not listening"


async def main(move, database):
    async with opened(database) as store:
        resources = Resources(store)
        pace_collections(resources.metrics)
        await {"story": _stories, "guess": _guesses}[move](resources)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
