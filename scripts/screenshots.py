"""Plays seeded games through the Discord adapter, and photographs simcord's imitation of Discord.

`make pictures` writes docs/round.png. `make pictures ALL=folder` writes every phase of the three
main games there instead, at phone and desktop width. Both need Chromium, on PATH or in $CHROMIUM.
"""

import argparse
import asyncio
import io
import os
import shutil
import sys
from contextlib import asynccontextmanager
from functools import partialmethod
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType, Page

from bot.coordinator.coordinator import load_words
from tests.rooms import court, soundalikes
from tests.rooms.discord import discord_room

PICTURE = Path(__file__).parent.parent / "docs" / "round.png"
SCREENS = ((390, 844), (1000, 844))
COLUMN = (476, 844)
AVATARS = 56
"""The width of the empty strip to the left of a message."""
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
# Discord keeps a blank line in an embed, and simcord's stylesheet closes it up.
BLANK_LINES = ".markdown-paragraph + .markdown-paragraph { margin-top: 1lh !important }"
FOUR = ("Ann", "Bob", "Cy", "Di")

SEED = 5
WORDS = {"cardboard", "moose", "nibble", "poltergeist", "purr"}
STORIES = (
    "The shelter swore it was a cat, and it does purr, but the moose has nibbled through its"
    " cardboard box and our poltergeist is moving out.",
    "Due to budget cuts, your poltergeist has been replaced by a cardboard moose.",
    "“Who nibbled my cardboard moose?” I cried. “Poltergeist,” purred the cat.",
)


@asynccontextmanager
async def seeded_room():
    with TemporaryDirectory() as folder, patch("secrets.randbits", Random(SEED).getrandbits):
        async with discord_room(Path(folder) / "gabfest.db") as room:
            room.env.backend.bot_user.name = "Gabfest"
            # simcord's timers also run in real time, and a photograph can outlast a short phase.
            room.env._schedule_timer = lambda *args: None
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


def require_the_words(room):
    if (dealt := {card.word for card in room.game.words}) != WORDS:
        sys.exit(f"The deal is now {sorted(dealt)}. Change SEED, or write new STORIES.")


def in_columns(*columns, gap=8):
    first = columns[0][0]
    height = max(sum(image.height + gap for image in column) for column in columns)
    size = (first.width * len(columns), height + gap)
    sheet = Image.new("RGB", size, first.getpixel((0, 0)))
    for number, column in enumerate(columns):
        top = gap
        for image in column:
            sheet.paste(image, (number * first.width, top))
            top += image.height + gap
    return sheet


async def readme_picture():
    """Each message of one round, as it looked while it was live."""

    async def cut_out(message):
        (image,) = await photograph(room.person("Di"), [COLUMN], message, mode="surface")
        return image.crop((AVATARS, 0, image.width, image.height))

    async with seeded_room() as room:
        players = await room.start("stories preset=party", "Ann", "Bob", "Cy")
        require_the_words(room)
        words = await cut_out(room.last)
        for player, story in zip(players, STORIES, strict=True):
            await player.hands_in(story)
        for player, own in zip(players, STORIES, strict=True):
            for story in STORIES:
                if story != own:
                    await player.thumbs_up(room.find(story))
        stories = [await cut_out(room.find(f"Story {number}")) for number in (1, 2, 3)]
        for player, pick in zip(players, (1, 2, 1), strict=True):
            await player.presses("⭐ Favourite", on=room.find(STORIES[pick]))
        scores = await cut_out(room.last)
    in_columns([words, stories[0]], [*stories[1:], scores]).save(PICTURE, optimize=True)


async def stories_phases(room, snap):
    ann, bob, cy = players = room.people("Ann", "Bob", "Cy")
    await ann.types("play stories preset=party rounds=2")
    await cy.presses("Join")
    await bob.presses("Join")
    await snap("lobby", bob)
    await ann.presses("Start")
    require_the_words(room)
    await snap("form", bob, await bob.presses("Write"))
    await bob.writes(STORIES[1])
    await snap("writing", bob)
    await cy.dms(STORIES[2])
    await snap("dm", cy, dm=True)
    await ann.writes(STORIES[0])
    await room.all_press("Done", players)
    await snap("review", cy)
    form = await cy.presses("Challenge", on=room.find("budget cuts"))
    await snap("challenge-form", cy, form)
    await cy.fills(form, "A cardboard moose is not a moose.", "moose")
    for player in (ann, cy):
        await player.presses("⭐ Favourite", on=room.find("budget cuts"))
    await room.all_press("Done", players)
    await snap("defence", cy)
    await bob.dms("Tell that to its cardboard mother.")
    await snap("deliberation", ann)
    await ann.thumbs_up(room.find("cardboard mother"))
    await snap("scores", ann)
    await room.phase_runs_out()
    await ann.presses("Pause", on=await ann.presses("Menu"))
    await snap("menu-and-pause", ann)
    await ann.presses("Resume")
    while room.phase != "over":
        await room.phase_runs_out()
    await snap("final", bob)


async def court_phases(room, snap):
    ann, bob, cy = players = await room.start("court preset=party discard=on")
    await ann.presses("My Hand")
    await snap("swapping", ann)
    await ann.fills(await ann.presses("Swap"), "1 2")
    await room.all_press("Keep all", (bob, cy))
    await snap("form", ann, await ann.presses("Write"))
    await cy.dms("Colourless green ideas sleep furiously.")
    await snap("dm", cy, dm=True)
    await ann.writes(court.sentence(ann))
    await snap("writing", ann)
    for player, size in zip(players, (5, 6, 4), strict=True):
        await court.locks(player, size)
    await snap("review", bob)
    form = await bob.presses("Object", on=court.sentence_of(cy))
    await snap("objection-form", bob, form)
    await bob.fills(form, "That is a shopping list.")
    await room.all_press("Done", players)
    await snap("defence-form", cy, form := await cy.presses("Defend"))
    await cy.fills(form, "It is poetry.")
    await snap("deliberation", ann)
    await ann.thumbs_down(court.trial_of(cy))
    await snap("scores", ann)


async def hung_jury_phases(room, snap):
    ann, bob, cy = players = await room.start("court preset=party target=5")
    for player in (ann, bob):
        five = next(e.text for card in court.hand(player) for e in card.faces if e.points == 5)
        await player.hands_in(f"{five} xylophones", "Lock")
    await cy.presses("Sit out", on=await cy.presses("Lock"))
    await room.all_press("Done", players)
    await room.phase_runs_out()
    await snap("writing", cy)
    await court.all_lock([ann, bob], size=6)
    await snap("showdown", cy)
    await cy.presses("Sentence 1")
    await snap("final", cy)


async def turns_phases(room, snap):
    ann, bob, cy, di = await room.start("soundalikes preset=party rounds=1", *FOUR)
    await room.time_passes(25)
    await snap("solving", cy)
    await snap("form", ann, await ann.presses("Guess"))
    await soundalikes.guesses(ann, "feed the cat")
    await soundalikes.guesses(ann, soundalikes.answer(room))
    await ann.presses("Pass")
    await snap("guesses", ann)
    await room.phase_runs_out()
    await snap("steal", bob)
    await soundalikes.solves(di)
    await room.phase_runs_out()
    await ann.presses("Award a guess")
    await snap("reveal", ann)
    await room.phase_runs_out()
    while room.phase != "tie_break":
        await room.phase_runs_out()
    await room.phase_runs_out()
    await snap("tie-break", cy)
    await soundalikes.solves(bob)
    await snap("final", cy)


async def race_phases(room, snap):
    ann, bob, cy = await room.start("race preset=party rounds=2")
    await soundalikes.guesses(ann, soundalikes.answer(room))
    await room.time_passes(21)
    await snap("heat", ann)
    await soundalikes.solves(bob)
    await snap("dm", bob, dm=True)
    await cy.presses("I give up")
    await snap("reveal", cy)
    await room.phase_runs_out()
    await soundalikes.turn_ends(room)
    await snap("final", cy)


async def report_phases(room, snap):
    ann, bob, cy, _ = players = await room.start("stories preset=party", *FOUR)
    for player, story in zip(players, (*STORIES, "Something rude about a moose."), strict=True):
        await player.hands_in(story)
    rude = room.find("Something rude")
    await snap("entry", bob, rude)
    for reporter in (bob, cy):
        await reporter.presses("Report", on=rude)
    await snap("held", bob)
    await snap("dm", ann, dm=True)
    case = await ann.presses("🚩 Reports (1)")
    hidden = await ann.presses(next(iter(case.buttons)), on=case)
    await ann.presses("Remove Di", on=hidden)
    await snap("hidden", ann)
    await (mo := room.person("Mo", moderator=True)).types(f"settings organisers={ann.mention}")
    await snap("settings", mo)


async def every_phase(folder, name, play):
    numbers = count(1)

    async def snap(phase, player, target=None, *, dm=False):
        stem = f"{name}-{next(numbers):02}-{phase}"
        for image in await photograph(player, SCREENS, target, dm=dm):
            image.save(folder / f"{stem}-{image.width}.png")

    async with seeded_room() as room:
        await play(room, snap)


GAMES = {
    "stories": stories_phases,
    "court": court_phases,
    "hung-jury": hung_jury_phases,
    "soundalikes": turns_phases,
    "race": race_phases,
    "report": report_phases,
}


def prepare_browser():
    """simcord has no option for the browser or for the style, so both are set in Playwright."""
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        sys.exit("Install Chromium, or set CHROMIUM to its path.")
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium, args=OFFLINE)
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
        asyncio.run(readme_picture())
        return
    folder.mkdir(parents=True, exist_ok=True)
    for name, play in GAMES.items():
        asyncio.run(every_phase(folder, name, play))


if __name__ == "__main__":
    main()
