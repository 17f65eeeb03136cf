"""Whole games in the browser room, with Chromium as the big screen and as each phone."""

import asyncio
import re

import aiohttp
import pytest

from adapters.party.server import MOST_MESSAGES, WITHIN_SECONDS
from bot.games.soundalikes.game import Soundalikes
from tests.gabfest.program import finishes
from tests.party.browser import CHROMIUM, SKIPPED, a_party, buttons, fits, sees, tap, writes
from tests.party.test_server import Client

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=SKIPPED)
MARKUP = "<img src=x onerror=alert(1)>"


def starting(page, label):
    return page.get_by_role("button", name=re.compile(f"^{label}"))


async def skips(party):
    await tap(party.screen, "Menu", "Skip ahead")


async def skips_to_the_end(party):
    """Skip each phase that is left, and check that every one fits the big screen."""
    screen = party.screen
    while await buttons(screen, "Menu").count():
        assert await fits(screen)
        action = await buttons(screen, "Menu").get_attribute("data-focus")
        await skips(party)
        await screen.locator(f"#public [data-focus='{action}']").wait_for(state="detached")
        await asyncio.sleep(2 * WITHIN_SECONDS / MOST_MESSAGES)  # A skip takes two messages.


async def starts_a_short_game(party, title):
    await tap(party.screen, "Pick a game", f"Play {title}", "Set up")
    await starting(party.screen, "Short").click()
    await tap(party.screen, "Start")


async def builds(phone):
    """Tap words until there are enough to lock. How many that takes depends on the hand."""
    await tap(phone, "Build")
    await phone.locator("fieldset").first.wait_for()
    while not await buttons(phone, "Lock").count():
        panel = await phone.locator("#private article").element_handle()
        await phone.locator("fieldset").last.get_by_role("button").first.click()
        await panel.wait_for_element_state("hidden")


async def test_three_phones_play_stories_through_a_trial_a_reload_and_a_restart(tmp_path):
    async with a_party(tmp_path) as party:
        screen, phones = party.screen, await party.phones("Ann", "Bob", "<b>Cy</b>")
        ann, bob, cy = phones
        assert party.host_address.rpartition("/")[2] not in screen.url + await screen.content()
        await tap(screen, "Pick a game", "Play Stories", "Set up")
        await starting(screen, "Short").click()
        await sees(bob, "2 rounds")
        assert not await buttons(bob, "Start").count() and not await buttons(bob, "Join").count()
        await tap(ann, "Start")
        for round_ in (1, 2):
            await sees(screen, f"Round {round_} of 2: write")
            assert "DM" not in await screen.inner_text("body")
            for number, phone in enumerate(phones):
                await writes(phone, f"Story by {number} {MARKUP}")
                await tap(phone, "Done")
            await sees(screen, f"Story by 0 {MARKUP}")
            if round_ == 1:
                await bob.reload()
                await party.stop()
                await sees(cy, "out of reach")
                await party.start()
                await sees(screen, "3 here")
                await tap(ann, "Object")
                await (
                    ann.locator("#private .item", has_text="Story by 1")
                    .get_by_role("button")
                    .first.click()
                )
                await sees(ann, "You object")
                await tap(ann, "Close")
            for number, phone in enumerate(phones):
                choice = phone.locator("#public .item", has_text=f"Story by {int(not number)}")
                await choice.wait_for()
                assert await starting(phone, "⭐ Pick").count() == 2
                await choice.get_by_role("button").click()
            if round_ == 1:
                await sees(cy, "case to answer")
                assert not await buttons(cy, "Defend").count()
                await writes(bob, "It is art.", "Defend")
                await sees(screen, "It is art.")
                assert not await buttons(bob, "👍 Yes").count()
                await tap(cy, "👍 Yes")
                await sees(screen, "It stands.")
            await sees(screen, "the reveal")
            await skips(party)
            await screen.locator("meter").first.wait_for()
            await skips(party)
        await sees(cy, "Ann wins with 60 points")
        assert await fits(screen) and await screen.locator(".podium li").count() == 3
        assert not await screen.locator("main img").count()
        await tap(bob, "Leaderboard")
        await sees(bob, "Ann: 2 points")


async def test_eight_long_stories_fit_the_big_screen_and_a_locked_room_keeps_others_out(tmp_path):
    async with a_party(tmp_path) as party:
        phones = await party.phones(*(f"Player {number}" for number in range(8)))
        await tap(party.screen, "Lock")
        await buttons(party.screen, "Unlock").wait_for()
        await sees(await party.phone("Troll"), "locked the room")
        await tap(party.screen, "Pick a game", "Play Stories", "Start")
        for phone in phones:
            await writes(phone, "The quick brown fox jumps over the lazy dog. " * 13)
            await tap(phone, "Done")
        await sees(party.screen, "Story 8")
        assert await fits(party.screen)
        party.screen.on("dialog", lambda dialog: dialog.accept())
        await tap(party.screen, "Player 3")
        await sees(party.screen, "taken down")
        await tap(party.screen, "Unlock")
        await phones[3].reload()
        await sees(phones[3], "removed you from the room")
        await sees(party.screen, "7 here")
        await tap(party.screen, "Let Player 3 come back")
        await buttons(party.screen, "Let Player 3 come back").wait_for(state="detached")
        await phones[3].reload()
        await sees(phones[3], "You were removed from this game")
        second = await finishes(tmp_path, "party", "--no-browser", "--port", "0")
        assert "already running" in second.stderr


async def test_someone_alone_plays_after_one_tap_and_their_half_written_story_is_kept(tmp_path):
    async with a_party(tmp_path) as party:
        await party.screen.get_by_role("link", name="Play alone").click()
        page = party.screen
        await tap(page, "Write")
        await page.get_by_role("textbox").fill("Once upon")
        await page.reload()
        await page.get_by_role("textbox").wait_for()
        await party.stop()
        await party.start()
        await page.get_by_text("out of reach").wait_for(state="hidden")
        await page.get_by_role("textbox").press("End")
        await page.get_by_role("textbox").press_sequentially(" a time.")
        await tap(page, "Send", "Done")
        await sees(page, "Once upon a time.")


async def test_a_crowd_of_25_fits_the_big_screen(tmp_path):
    async with a_party(tmp_path) as party, aiohttp.ClientSession() as session:
        origin, screen, crowd = party.room_address.partition("/r/")[0], party.screen, []
        for number in range(25):
            headers = {"Cookie": f"gabfest_player={number}"}
            address = f"{party.room_address}/socket"
            crowd.append(Client(await session.ws_connect(address, origin=origin, headers=headers)))
            await crowd[-1].socket.send_json({"do": "join", "text": f"{'Long name ' * 3}{number}"})
        await sees(screen, "25 here")
        await tap(screen, "Pick a game", "Play Who Said It")
        await sees(screen, "Players (25)")
        assert await fits(screen)
        await tap(screen, "Start")
        for player in crowd:
            await player.presses("Write")
            await player.until("'form'")
            answer = {"action": player.view["form"]["action"], "text": "A long answer. " * 13}
            await player.socket.send_json({"do": "submit", **answer})
        for heading in ("time to guess", "the reveal"):
            await sees(screen, heading)
            await skips(party)
        await sees(screen, "and 20 more")
        assert await fits(screen)


async def test_two_taps_put_three_phones_into_a_round_and_they_play_the_icebreaker_out(tmp_path):
    async with a_party(tmp_path) as party:
        screen, phones = party.screen, await party.phones("Ann", "Bob", "Cy")
        await tap(screen, "Icebreaker", "Start")
        for number, phone in enumerate(phones[:2]):
            await writes(phone, f"Answer {number}")
        await tap(phones[2], "Write")
        await phones[2].get_by_role("textbox").fill("Too slow")
        await skips(party)
        await sees(phones[2], "moved on before you sent")
        await sees(phones[2], "Too slow")
        await skips_to_the_end(party)
        await sees(phones[0], "Icebreaker")


async def test_three_phones_build_and_vote_through_a_game_of_court(tmp_path):
    async with a_party(tmp_path) as party:
        screen, phones = party.screen, await party.phones("Ann", "Bob", "Cy")
        await starts_a_short_game(party, "Court")
        for round_ in (1, 2):
            await sees(screen, f"Round {round_} of 2: write")
            for phone in phones:
                await builds(phone)
                await tap(phone, "Lock")
            for phone in phones:
                await starting(phone, "⭐ Pick").first.click()
            if round_ == 1:
                await sees(screen, "the reveal")
                await skips(party)
                await screen.locator("meter").first.wait_for()
                await skips(party)
        await sees(screen, "called by lot")
        await skips_to_the_end(party)
        await sees(phones[0], "Court: final scores")
        assert await screen.locator(".podium li").count()


async def test_two_teams_play_soundalikes_to_its_end(tmp_path):
    answers = {card.clue: card.answer for card in Soundalikes.deck.cards}
    async with a_party(tmp_path) as party:
        screen, phones = party.screen, await party.phones("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
        await starts_a_short_game(party, "Soundalikes")
        await sees(screen, "The teams")
        await skips(party)
        await sees(screen, "puzzle 1 of")
        answer = answers[await screen.locator(".large").inner_text()]
        await writes(phones[0], "No idea", "Guess")
        await sees(phones[0], "Not that")
        await writes(phones[0], answer, "Guess again")
        await sees(screen, "Solved so far")
        await skips(party)
        await sees(phones[1], "First: Ann")
        await skips_to_the_end(party)
        await sees(phones[1], "Soundalikes")
