"""Makes this version's database for later versions to open: python -m tests.releases.make

Run it once for a release. Those of earlier releases are never made again.
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.games.catalogue import GAMES
from gabfest import __version__
from tests.rooms.daily import plays_daily
from tests.rooms.party import every_phase, pick_up
from tests.rooms.plain import PlainRoom
from tests.rooms.stories import all_write, story_of


async def _fill(club):
    """A game of each kind in each of its phases, a night, and all that a community can keep."""
    mod = club.person("Mo", moderator=True)
    await mod.uploads("pets.csv", b"word\ncat\ndog\nyak\nowl\nemu\nelk\n")
    await mod.types("settings stories.timer=90 block=turnip")
    await mod.types("schedule friday 19:00 Europe/London stories")
    ann, bob, cy = players = await club.start("stories rounds=1", "Ann", "Bob", "Cy")
    await all_write(players)
    favourite = club.game.action("favourite", club.game.entries[ann.id].number)
    for reader in (bob, cy):
        await reader.click(story_of(ann), favourite)
    while club.phase != "over":
        await club.phase_runs_out()
    await ann.types("play solitaire")
    await ann.writes(club.game.computer.write(club.game, ann.id, Random(1)))
    await club.phase_runs_out()
    await plays_daily(ann, "uhx")
    await ann.fills(await ann.presses("Suggest a word", on=await ann.types("packs")), "gazebo")
    await bob.types("dms off")
    await mod.sets_up(zone="Berlin", weekly="thursday 8pm", daily="9am")
    await club.time_passes(10)
    await ann.presses("I'm In")
    await mod.presses("Remind Me")
    await ann.types("night")
    await bob.presses("Join")
    await ann.presses("Start")
    while club.phase != "intermission":
        await club.phase_runs_out()
    await pick_up(club, [scene for name in GAMES for scene in every_phase(name)])


async def make(target):
    with TemporaryDirectory() as folder:
        club = PlainRoom(Path(folder) / "gabfest.db")
        await club.boot()
        await _fill(club)
        await club.kill()
        with closing(sqlite3.connect(club.path)) as database:
            database.execute("VACUUM INTO ?", [str(target)])


if __name__ == "__main__":
    asyncio.run(make(Path(__file__).with_name(f"{__version__}.sqlite3")))
