"""Timing wrong guesses from discord.py's dispatch. It runs in Red's environment as well as ours."""

import asyncio
import itertools
from random import Random

import discord

from bench.turns import timed, turns
from tests.servers import discord_payloads as payloads

_WRONG = (
    "is it a bird",
    "Peanut butter and jelly?",
    "no idea lol",
    "the eye of the tiger",
    "Paris",
)
_AT_ONCE, _A_TURN, _SECONDS_A_BATCH = 20, 2000, 0.4


def message(client, number, where, player, text):
    channel = client.get_partial_messageable(int(where.channel), guild_id=int(where.guild))
    channel.name = ""
    data = payloads.message(str(number), where, payloads.user(player), text)
    said = discord.Message(state=client._connection, channel=channel, data=data)
    said.guild = discord.Object(int(where.guild))
    return said


async def wrong_guesses(client, tables, clock=None):
    """Time guesses in these channels, by their players. They vary, so that no cache can help.

    With a clock, they are spread over 14 of its minutes, and any work that they cause is timed too.
    """
    rng, numbers = Random(1), itertools.count(10**17)

    def guess():
        where, players = rng.choice(tables)
        text = f"{rng.choice(_WRONG)} {''.join(rng.choices('aeioulnrst', k=4))}"
        return message(client, next(numbers), where, rng.choice(players), text)

    async def dispatch(messages):
        for said in messages:
            client.dispatch("message", said)
        await asyncio.sleep(0)

    for _ in turns():
        batches = [[guess() for _ in range(_AT_ONCE)] for _ in range(_A_TURN // _AT_ONCE)]
        with timed(_A_TURN):
            for batch in batches:
                await dispatch(batch)
                if clock:
                    clock.skip(_SECONDS_A_BATCH)
            if clock:
                await clock.quiet(60)
        assert not [task for task in asyncio.all_tasks() if task.get_name().endswith("on_message")]
