"""Every game is played to its end in the room, by guests who press whatever they are shown."""

import json
import re
from random import Random

import pytest

from bot.games.catalogue import BUILT_IN
from bot.messages.actions import GameAction, read_action
from tests.party.pages import a_virtual_party, buttons_in

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
STEERING = {"menu", "next", "report_entry"}
NOT_FOR_THEM = {
    "full", "locked", "no_flags", "no_objections", "not_accused", "not_host", "not_lead",
    "not_seated", "not_writing", "not_your_turn", "nothing_to_object_to", "own_entry", "swapped",
}  # fmt: skip
"""The refusals that would show that a guest was given a button which was never theirs."""
CHAT_WORDS = re.compile(r"/gab|\bDMs?\b|\breact(ions?)? (to|with)|voice channel")
OPENERS = [f"Play {game.title}" for game in BUILT_IN] + ["Icebreaker"]


def moves_in(*panels):
    actions = (action for _, action in buttons_in(*panels))
    return [
        action
        for action in actions
        if isinstance(read := read_action(action), GameAction) and read.verb not in STEERING
    ]


async def does_something(guest, rng):
    view = guest.view
    if form := view.get("form"):
        given = " ".join(span["text"] for span in form["text"] if span.get("bold"))
        choice = rng.choice(list(form["choice"]["options"])) if form["choice"] else ""
        await guest.sends(f"{given} and the walrus sang"[: form["limit"]], choice)
    elif view["votes"] and rng.random() < 0.7:
        await guest.does("vote", action=rng.choice(list(view["votes"])), choice="up")
    elif moves := moves_in(view.get("reply")) or moves_in(*view["panels"]):
        await guest.does("press", action=rng.choice(moves))
    if rng.random() < 0.1:
        await guest.does("close")


async def opens(guest, label):
    for page in ("Pick a game", "More games"):
        if not guest.has(label):
            await guest.taps(page)
    await guest.taps(label)


@pytest.mark.parametrize("opener", OPENERS)
async def test_guests_are_shown_only_buttons_that_they_can_use(database, opener):
    rng = Random(opener)
    async with a_virtual_party(database) as party:
        guests = await party.guests(*NAMES)
        await opens(guests[0], opener)
        if guests[0].has("Set up"):
            await guests[0].taps("Set up")
            await guests[0].taps("Short" if guests[0].has("Short") else "Start")
        if guests[0].has("Start"):
            await guests[0].taps("Start")
        assert party.screen.view["step"]
        while party.screen.view["step"]:
            for guest in guests:
                await does_something(guest, rng)
                assert guest.view.get("reply", {}).get("key") not in NOT_FOR_THEM
                assert not CHAT_WORDS.search(json.dumps(guest.view))
            await party.time.advance(8)
        assert party.screen.has("Pick a game")


async def test_the_big_screen_does_not_choose_who_plays_a_game_for_one(database):
    async with a_virtual_party(database) as party:
        await party.guests("Ann", "Bob")
        await party.time.advance(1)
        await opens(party.screen, "Play Solitaire")
        assert not party.screen.view["step"]
        assert "for one player" in str(party.screen.view["reply"])


async def test_a_report_is_offered_only_to_those_who_can_decide_it(database):
    async with a_virtual_party(database) as party:
        ann, bob, cy = guests = await party.guests("Ann", "Bob", "Cy")
        await ann.taps("Pick a game", "Play Who Said It", "Start")
        for guest in guests:
            await guest.taps("Write")
            await guest.sends(f"Said by {guest.view['name']}")
        await bob.taps("Guess")
        if "Said by Ann" in str(bob.view["reply"]):
            await bob.taps("Ann")
        await bob.taps("🚩 Report")
        assert [guest.has("🚩 Reports") for guest in (ann, bob, cy)] == [True, False, False]


async def test_only_the_host_or_the_first_guest_can_open_a_game(database):
    async with a_virtual_party(database) as party:
        ann, troll = await party.guests("Ann", "The Host")
        assert troll.view["name"] == "The Host (2)"
        await troll.does("press", action="c|icebreaker")
        assert not party.screen.view["step"]
        assert ann.has("Icebreaker")
        await party.guest("Mo", is_host=True)
        assert not ann.has("Icebreaker")
