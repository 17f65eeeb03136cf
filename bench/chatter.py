"""Timing wrong guesses from discord.py's dispatch. It runs in Red's environment as well as ours."""

import asyncio
import time
from random import Random

import discord

from tests.servers import discord_payloads as payloads

_WRONG = (
    "is it a bird",
    "Peanut butter and jelly?",
    "no idea lol",
    "the eye of the tiger",
    "Paris",
)
_AT_ONCE = 20


def message(client, number, where, player, text):
    channel = client.get_partial_messageable(int(where.channel), guild_id=int(where.guild))
    channel.name = ""
    data = payloads.message(str(number), where, payloads.user(player), text)
    said = discord.Message(state=client._connection, channel=channel, data=data)
    said.guild = discord.Object(int(where.guild))
    return said


async def microseconds_a_guess(client, tables, guesses):
    """`tables` holds each game's channel and players. Guesses vary, so that no cache can help."""
    rng, messages = Random(1), []
    for number in range(guesses):
        where, players = rng.choice(tables)
        text = f"{rng.choice(_WRONG)} {''.join(rng.choices('aeioulnrst', k=4))}"
        messages.append(message(client, 10**17 + number, where, rng.choice(players), text))
    began = time.process_time()
    for start in range(0, guesses, _AT_ONCE):
        for said in messages[start : start + _AT_ONCE]:
            client.dispatch("message", said)
        await asyncio.sleep(0)
    spent = time.process_time() - began
    assert not [task for task in asyncio.all_tasks() if task.get_name().endswith("on_message")]
    return 1e6 * spent / guesses
