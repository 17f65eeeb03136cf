"""The processor time of one move, in a process that holds just the games being measured.

It prints microseconds: python -m bench.moves story|guess DATABASE
"""

import asyncio
import os
import shutil
import sys
import time
from random import Random

from adapters.discord.client import GabfestClient
from bench.chatter import message, microseconds_a_guess
from bench.tables import Nowhere, live_games
from bot.events import Person, Place, Press
from bot.reception import Premises, Reception
from bot.timekeeper import Timekeeper
from gabfest.database import opened
from gabfest.serve import collect_rarely

_AT_ONCE = 10


class Hurried(Timekeeper):
    """Ten games get every move, which at the true time would be refused as a flood."""

    def __init__(self):
        began = time.time()
        super().__init__(lambda: began + 500 * (time.time() - began))


async def _stories(store):
    """Ten players in ten games each send a story, wait for their receipts, and so on."""
    clock, rng, moves = Hurried(), Random(1), 4000
    reception = Reception(Nowhere(), Premises(store), clock)
    await reception.start()
    await clock.quiet(60)
    tables = live_games(reception.coordinator)

    async def send(table, number):
        place = Place(f"discord:{table.where.guild}", table.where.channel)
        press = Press(place, Person(rng.choice(table.players)), table.say, f"{table.text} {number}")
        assert "Story saved" in (await reception.handle(press)).title

    began = time.process_time()
    for number in range(moves // _AT_ONCE):
        await asyncio.gather(*(send(table, number) for table in rng.sample(tables, _AT_ONCE)))
    return 1e6 * (time.process_time() - began) / moves


async def _guesses(store):
    async with GabfestClient(Premises(store), Hurried(), read_chat=True) as client:
        client.chat.whisper = client.chat.edit = Nowhere().edit  # It is not logged in.
        await client.reception.start()
        await client.time.quiet(60)
        tables = live_games(client.reception.coordinator)
        seats = [(table.where, table.players) for table in tables]
        cost = await microseconds_a_guess(client, seats, 20_000)
        last, played = tables[-1], list(client.reception.coordinator.seating.by_game.values())[-1]
        await client.on_message(message(client, 1, last.where, last.players[0], last.text))
        assert played.game.puzzle.solvers, "The game was not listening"
        await client.time.quiet()
        return cost


async def main(move, database):
    """It plays on a copy, so that every run starts from the same games."""
    collect_rarely()
    async with opened(shutil.copy(database, f"{database}.{os.getpid()}")) as store:
        print(await {"story": _stories, "guess": _guesses}[move](store))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
