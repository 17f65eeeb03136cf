"""`gabfest party`: serves a room in the browser, until a signal stops it."""

import asyncio
import logging
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

from yarl import URL

from adapters.party.keys import read_keys, save_keys
from adapters.party.room import Room
from adapters.party.server import Server
from bot.dispatcher import Resources
from bot.messages.refusal import Refusal
from bot.ports.store import Claim
from bot.ports.timekeeper import Timekeeper
from gabfest.database import database, days_in_copies
from gabfest.housekeeping import make_daily_copies
from gabfest.packs import folder_packs
from gabfest.serve import stop_on_signals
from gabfest.settings import Settings

KEYS_FILE = Path("gabfest-party.json")
_HOW_TO = (
    "That address opens the big screen. It is the host's, so keep it to yourself.\n"
    "Players join by the code on that screen. Ctrl-C stops the room, and its game is kept."
)


def public_address(typed: str) -> URL | None:
    """Return the address of a tunnel or a proxy, or refuse if it is not one."""
    with suppress(ValueError):
        url = URL(typed)
        if not typed or (url.scheme in ("http", "https") and url.host and url.path == "/"):
            return url if typed else None
    raise Refusal(
        "bad_option", "--url takes an address with no path, such as https://games.example"
    )


async def host_a_party(
    settings: Settings, port: int, url: URL | None, *, lan: bool, opens_a_browser: bool
) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    stop, packs, keys = stop_on_signals(), folder_packs(settings), read_keys(KEYS_FILE)
    async with database(settings) as store:
        if not await store.claims.take([Claim("party", "room")]):
            text = "A room is already running on this database. Use that one, or stop it first."
            raise Refusal("already_running", text)
        resources = Resources(store, packs, days_in_copies=days_in_copies(store))
        room = Room(resources, keys, partial(save_keys, keys, KEYS_FILE), Timekeeper())
        server = Server(room, url)
        copying = asyncio.create_task(make_daily_copies(store, Timekeeper()))
        try:
            await server.start(port)
            has_a_game = await room.start()
            # Phones that were in the middle of a game must be able to come back to it.
            lets_phones_back, keys.was_open_to_the_network = (
                has_a_game and keys.was_open_to_the_network,
                False,
            )
            room.save_keys()
            if lan or lets_phones_back:
                await server.open_to_the_network()
            print(server.host_address, flush=True)
            print(_HOW_TO, file=sys.stderr)
            if opens_a_browser:
                await asyncio.to_thread(webbrowser.open, server.host_address)
            await stop.wait()
        finally:
            copying.cancel()
            await server.stop()
            await room.dispatcher.stop()
