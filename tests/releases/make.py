"""Makes this version's database for later versions to open: python -m tests.releases.make

Run it once for a release. Those of earlier releases are never made again. Every row is written by
the real code, and a test fails if any table is left empty.
"""

import asyncio
import sqlite3
from contextlib import closing
from operator import itemgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.coordinator.context import Partition
from bot.games.catalogue import GAMES
from bot.ports.events import DirectMessage
from gabfest import __version__
from tests.gabfest.program import COMMAND, last_words, logs, running
from tests.rooms.club import a_race, to_the_end, wins_the_race
from tests.rooms.daily import plays_daily
from tests.rooms.party import pick_up, rehearsed, scripts_for
from tests.rooms.plain import PlainRoom
from tests.rooms.slack import slack_room
from tests.rooms.soundalikes import answer
from tests.rooms.stories import favours, tale
from tests.servers.discord import GENERAL, LoopbackDiscord
from tests.servers.discord_payloads import MODERATOR

LETTER = "A story that was on its way."


async def _change_discord_application(path):
    """Hand the database to an application that lacks one server, and then loses the other."""
    starts = (
        ("99", {"5", "6"}, [], "ready in"),
        ("100", {"5"}, ["--take-over", "100"], "ready in"),
        ("100", set(), [], "marked for erasure"),
    )
    for application, servers, flags, awaited in starts:
        async with LoopbackDiscord() as discord:
            discord.application["id"], discord.guilds = application, servers
            env = {**discord.environment, "DATABASE_URL": str(path)}
            async with running(path.parent, [*COMMAND, "run", *flags], **env) as bot:
                await logs(bot, awaited)
                for server in servers:
                    where = GENERAL._replace(guild=server)
                    await discord.gab("settings", MODERATOR, where, options="block=turnip")
                bot.terminate()
                await last_words(bot)


async def _first_player_wins(room, players):
    """Finish a game of Stories in which the first of three players wins the vote."""
    ann, bob, cy = players
    for player in players:
        await player.dms(tale(player))
    while room.phase == "writing":
        await room.phase_runs_out()
    for voter, author in ((ann, bob), (bob, ann), (cy, ann)):
        await favours(voter, author)
    await to_the_end(room)


async def _play_on_slack(path):
    """Play a game by DM, up to its final scores and their picture."""
    async with slack_room(path) as workspace:
        await _first_player_wins(workspace, await workspace.start("stories rounds=1"))
        await workspace.time_passes(30)


async def _finish_games(club):
    """Finish a game, a night, a game that is then voided, a game alone and the Daily."""
    ann, bob, cy = players = await club.start("stories rounds=1", "Ann", "Bob", "Cy")
    await _first_player_wins(club, players)
    await ann.types("night race,race rounds=1")
    await bob.presses("Join")
    await ann.presses("Start")
    await ann.dms(answer(club))
    await bob.presses("I give up")
    await wins_the_race(club, ann, bob)
    await a_race(club, bob, cy)
    await club.person("Mo", moderator=True).taps_through("Leaderboard", "Void a game", "Void 1")
    await ann.types("play solitaire")
    await ann.writes(club.game.computer.write(club.game, ann.id, Random(1)))
    await club.phase_runs_out()
    await plays_daily(ann, "uhx")
    await ann.types("share fame")
    await plays_daily(forgotten := club.person("Zelda"))
    await forgotten.types("forget-me yes")


async def _run_a_club(club):
    """Store all that a community can keep, and leave a night between two of its games."""
    ann, bob, mod = *club.people("Ann", "Bob"), club.person("Mo", moderator=True)
    await mod.uploads("pets.csv", b"word\ncat\ndog\nyak\nowl\nemu\nelk\n")
    await mod.types("settings stories.timer=90 block=turnip")
    await mod.types("schedule friday 19:00 Europe/London stories")
    await _finish_games(club)
    await ann.fills(await ann.presses("Suggest a word", on=await ann.types("packs")), "gazebo")
    await bob.types("dms off")
    await mod.sets_up(zone="Berlin", weekly="thursday 8pm", daily="9am")
    await club.time_passes(10)
    await ann.presses("I'm In")
    await mod.presses("Remind Me")
    await ann.types("night race,stories rounds=1")
    await bob.presses("Join")
    await ann.presses("Start")
    while club.phase != "intermission":
        await club.phase_runs_out()


def _scenes():
    """Choose games so that every kind is under way, and some game is in each phase.

    The scenes with the fewest moves left are preferred, since the tests play each to its end.
    """
    runs = [rehearsed(script)[0] for name in GAMES for script in scripts_for(name)]
    costed = [
        (sum(1 + len(later.moves) for later in run[number:]), scene)
        for run in runs
        for number, scene in enumerate(run)
    ]
    by_phase, by_kind = {}, {}
    for _, scene in sorted(costed, key=itemgetter(0)):
        by_phase.setdefault(type(scene.game.phase), scene)
        if scene.moves:
            by_kind.setdefault(scene.kind, scene)
    return [*by_phase.values(), *(one for one in by_kind.values() if one not in by_phase.values())]


async def _leave_a_letter(club):
    """Send a DM to a process that does not run its game, while the one that does is down."""
    club.partition = Partition(home=club.place.community)
    await club.restart()
    writer, _ = await club.other_channel("far").start("stories rounds=1", "Jo", "Kit")
    club.partition = Partition("terminal:front".__eq__, "terminal:front")
    await club.restart()
    sending = asyncio.create_task(club.dispatcher.handle(DirectMessage(writer.person, LETTER)))
    while not await club.store.mail.waiting():
        await asyncio.sleep(0)
    await club.time_passes(6)
    await sending


async def make(target):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "gabfest.db"
        await _change_discord_application(path)
        await _play_on_slack(path)
        club = PlainRoom(path)
        await club.boot()
        await _run_a_club(club)
        await pick_up(club, _scenes())
        await _leave_a_letter(club)
        await club.kill()
        with closing(sqlite3.connect(path)) as database:
            database.execute("VACUUM INTO ?", [str(target)])


if __name__ == "__main__":
    asyncio.run(make(Path(__file__).with_name(f"{__version__}.sqlite3")))
