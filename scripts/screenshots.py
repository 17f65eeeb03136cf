"""Plays seeded games through the Discord adapter, and photographs simcord's imitation of Discord.

`make pictures` writes docs/round.gif. `make pictures ALL=folder` writes each game's main screens
there instead, at phone width, and measures a round of Stories. Both need Chromium, on PATH or in
$CHROMIUM.
"""

import argparse
import asyncio
import io
import sys
from contextlib import asynccontextmanager
from functools import partialmethod
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image, ImageChops
from playwright.async_api import BrowserType, Page

from bot.coordinator.coordinator import load_words
from bot.games.phases.reveal import BEAT
from scripts.scenes import GAMES, STORIES, require_the_words
from tests.party.browser import CHROMIUM, OFFLINE
from tests.rooms.court import picks
from tests.rooms.discord import discord_room

ANIMATION = Path(__file__).parent.parent / "docs" / "round.gif"
PHONE = (390, 844)
AVATARS = 56
"""The width of the empty strip to the left of a message."""
HEADER, TEXT_BOX, SCROLL_BAR, MARGIN = 72, 70, 16, 8
FULL_MARKS = (
    "{} swore to the judge that the greasy stowaway had squirted, bedazzled and demolished it all "
    "long before the police arrived."
)
# Discord keeps a blank line in a message, and simcord's stylesheet closes it up.
BLANK_LINES = ".markdown-paragraph + .markdown-paragraph { margin-top: 1lh !important }"

SEED = 5


@asynccontextmanager
async def seeded_room():
    with (
        TemporaryDirectory() as folder,
        patch("secrets.randbits", Random(SEED).getrandbits),
        # simcord's timers also run in real time, and a photograph can outlast a short phase.
        # It binds this method as it starts, so the class must be patched before then.
        patch("simcord.Env._schedule_timer", lambda *args: None),
    ):
        async with discord_room(Path(folder) / "gabfest.db") as room:
            room.env.backend.bot_user.name = "Gabfest"
            yield room


async def photograph(player, sizes, target=None, *, dm=False, mode="viewport"):
    """What this player sees, private replies included: the newest messages, or else `target`."""
    room, viewer = player.room, player.actor.user if dm else player.actor
    channel = viewer.dm_channel if dm else room.channel
    target = target.handle if target else channel.history(viewer=viewer)[-1]
    shoot = {"target": target, "mode": mode, "allow_incomplete": True}
    async with room.env.preview(channel, viewers=[viewer], layout="channel") as preview:
        shots = [await preview.screenshot(viewport=size, **shoot) for size in sizes]
    return [Image.open(io.BytesIO(shot.png)).convert("RGB") for shot in shots]


def _drawn_area(image):
    """Return the box that holds everything which is not the background."""
    background = Image.new("RGB", image.size, image.getpixel((0, 0)))
    return ImageChops.difference(image, background).getbbox()


async def readme_animation():
    """Save a round of Stories as an animation: the prompt, the ballot, and the reveal."""
    frames = []

    async def frame(message):
        (image,) = await photograph(room.person("Di"), [(PHONE[0], 1000)], message, mode="surface")
        image = image.crop((AVATARS, 0, image.width, image.height))
        frames.append(image.crop((0, _drawn_area(image)[1] - MARGIN, image.width, image.height)))

    async with seeded_room() as room:
        players = await room.start("stories preset=party rounds=1", "Ann", "Bob", "Cy")
        require_the_words(room)
        await frame(room.last)
        for player, story in zip(players, STORIES, strict=True):
            await player.hands_in(story)
        await frame(room.last)
        for player, pick in zip(players, (1, 2, 1), strict=True):
            await picks(player, players[pick])
        while room.game.is_revealing:
            await frame(room.last)
            await room.time_passes(BEAT)
        await frame(room.last)
        await room.phase_runs_out()
        await frame(room.last)
    size = (frames[0].width, max(one.height for one in frames))
    pages = [Image.new("RGB", size, frames[0].getpixel((0, 0))) for _ in frames]
    for page, one in zip(pages, frames, strict=True):
        page.paste(one)
    milliseconds = [4000, 6000, *[1800] * (len(pages) - 4), 4000, 4000]
    pages[0].save(ANIMATION, save_all=True, append_images=pages[1:], duration=milliseconds, loop=0)


async def whole_round(folder):
    """Its height, from the prompt to the scores, with one player's private replies."""
    async with seeded_room() as room:
        players = await room.start("stories preset=party", "Ann", "Bob", "Cy", "Di", "Ed")
        for earlier in room.channel.history(viewer=players[1].actor)[:-1]:
            room.env.backend.delete_message(room.channel.id, earlier.id)
        stories = {player: FULL_MARKS.format(player.name) for player in players}
        for player, story in stories.items():
            await player.hands_in(story)
        for player, favourite in zip(players, [players[1], *[players[0]] * 4], strict=True):
            await picks(player, favourite)
        await room.time_passes(room.seconds_left - 4)
        (image,) = await photograph(players[1], [(PHONE[0], 3400)])
    chat = image.crop((0, HEADER, image.width - SCROLL_BAR, image.height - TEXT_BOX))
    chat = chat.crop(_drawn_area(chat))
    chat.save(folder / "stories-whole-round.png")
    return chat.height


async def every_phase(folder, name, play):
    numbers = count(1)

    async def snap(phase, player, target=None, *, dm=False):
        stem = f"{name}-{next(numbers):02}-{phase}"
        (image,) = await photograph(player, [PHONE], target, dm=dm)
        image.save(folder / f"{stem}.png")

    async with seeded_room() as room:
        await play(room, snap)


def prepare_browser():
    """simcord has no option for the browser or for the style, so both are set in Playwright."""
    if not CHROMIUM:
        sys.exit("Install Chromium, or set CHROMIUM to its path.")
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=CHROMIUM, args=OFFLINE)
    goto = Page.goto

    async def goto_and_restyle(page, *args, **kwargs):
        await goto(page, *args, **kwargs)
        await page.evaluate("rule => document.styleSheets[0].insertRule(rule)", BLANK_LINES)

    Page.goto = goto_and_restyle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", metavar="FOLDER", type=Path, help="photograph every phase")
    folder = parser.parse_args().all
    prepare_browser()
    load_words()
    if not folder:
        asyncio.run(readme_animation())
        return
    folder.mkdir(parents=True, exist_ok=True)
    for name, play in GAMES.items():
        asyncio.run(every_phase(folder, name, play))
    print(f"A five-player round of Stories is {asyncio.run(whole_round(folder))} px long.")


if __name__ == "__main__":
    main()
