"""Whether a community's stored packs slow down a press that has nothing to do with them."""

import hashlib
import itertools
import json
import statistics
import time
from string import ascii_lowercase

from bench.processes import running
from bot.ports.communities import StoredPack
from storage.store import opened
from tests.servers import discord_payloads as payloads
from tests.servers.discord import GENERAL

_PACKS, _CARDS, _PRESSES = 20, 20_000, 60
_WITH_PACKS, _WITH_NONE = "5", "6"


async def _store_packs(database):
    words = map("".join, itertools.product(ascii_lowercase, repeat=6))
    async with opened(str(database)) as store:
        for number in range(_PACKS):
            data = "\n".join(["word", *itertools.islice(words, _CARDS)]).encode()
            pack = StoredPack(f"pack{number}", "word", hashlib.sha256(data).hexdigest(), _CARDS)
            await store.communities.save_pack(f"discord:{_WITH_PACKS}", pack, data)


async def daily_press_milliseconds(database):
    """Return the mean time to answer a Daily press, with no packs and then with many.

    The two servers take turns, and the first press of each counts, since it finds nothing cached.
    """
    await _store_packs(database)
    async with running(database, servers=(_WITH_PACKS, _WITH_NONE, "7")) as bot:
        await bot.discord.gab("daily", where=GENERAL._replace(guild="7"))  # The decks are loaded.
        waits = {_WITH_NONE: [], _WITH_PACKS: []}
        for player, guild in zip(range(100, 100 + 2 * _PRESSES), itertools.cycle(waits)):
            press = (payloads.BUTTON, payloads.button("c|daily"), str(player))
            began = time.monotonic()
            reply = await (await bot.discord.interact(*press, GENERAL._replace(guild=guild)))
            waits[guild].append(1000 * (time.monotonic() - began))
            assert "Guess" in json.dumps(reply)
        assert "pack19" in json.dumps(await bot.discord.gab("packs"))
    return [statistics.mean(own) for own in waits.values()]
