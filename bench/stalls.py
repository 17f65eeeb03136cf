"""The longest that the event loop is held by the heaviest things that one person can ask for."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import islice, product
from string import ascii_lowercase

from bot.coordinator.coordinator import load_words
from bot.packs.reader import MOST_CARDS
from gabfest.garbage import loading
from tests.rooms.plain import PlainRoom

_CROWD = [f"P{number}" for number in range(100)]


async def _played_out(room, command, names=("Ann",)):
    await room.start(command, *names)
    for _ in range(8):
        if room.phase != "over":
            await room.phase_runs_out()


async def _big_pack(room):
    words = ("zq" + "".join(letters) for letters in product(ascii_lowercase, repeat=4))
    mo = room.person("Mo", moderator=True)
    pack = "\n".join(
        ["word,language", *(f"{word},en" for word in islice(words, MOST_CARDS))]
    ).encode()
    assert "20,000 cards" in await mo.uploads("big.csv", pack)
    await mo.types("settings block=otter")
    await _played_out(room, "stories deal=own packs=big", _CROWD)


CASES = {
    "99 computers in Stories": lambda room: _played_out(room, "stories computers=99 crowds=off"),
    "99 computers in Court": lambda room: _played_out(room, "court computers=99 crowds=off"),
    "100 hands of Court": lambda room: _played_out(room, "court", _CROWD),
    "100 deals from 20,000 cards with a word blocked": _big_pack,
}


@asynccontextmanager
async def _gaps():
    async def tick():
        while True:
            began = time.perf_counter()
            await asyncio.sleep(0.001)
            gaps.append(time.perf_counter() - began)

    gaps, ticking = [], asyncio.create_task(tick())
    yield gaps
    ticking.cancel()


async def longest_milliseconds(folder):
    room, longest = PlainRoom(folder / "stalls.db"), {}
    with loading():
        load_words()
        await room.boot()
    for number, (name, case) in enumerate(CASES.items()):
        async with _gaps() as gaps:
            await case(room.other_channel(f"case{number}"))
        longest[name] = 1000 * max(gaps)
    await room.kill()
    return longest
