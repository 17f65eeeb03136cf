"""Red-DiscordBot's trivia session, on a plain client so that its command parser costs it nothing.

A worker for `bench.turns`: python -m bench.red GAMES
"""

import asyncio
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import discord
from redbot.cogs.trivia.session import TriviaSession

from bench.chatter import message, wrong_guesses
from tests.servers.discord_payloads import Where

_QUESTIONS = {"Easy?": ["piece of cake"], "A slice?": ["piece of cake"]}
_SETTINGS = {"max_score": 10, "delay": 3600, "timeout": 3600, "lists": {"bench": None}}


async def _send(text):
    return None


async def main(games):
    async with discord.Client(intents=discord.Intents.none()) as client:
        tables = [(Where(str(10**17 + n), str(4 * 10**17 + n)), ["1", "2"]) for n in range(games)]
        sessions = []
        for where, _ in tables:
            channel, guild = discord.Object(int(where.channel)), SimpleNamespace(me=None)
            context = SimpleNamespace(
                bot=client, channel=channel, guild=guild, send=_send, typing=nullcontext
            )
            sessions.append(TriviaSession.start(context, _QUESTIONS, _SETTINGS))
        await asyncio.sleep(3.5)  # A session waits 3 s before it asks.
        await wrong_guesses(client, tables)
        client.dispatch("message", message(client, 1, tables[-1][0], "1", "piece of cake"))
        await asyncio.sleep(0.1)
        assert sessions[-1].scores, "The session was not listening"


asyncio.run(main(int(sys.argv[1])))
