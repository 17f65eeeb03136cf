"""Who the room lets in, and what a page may do, tried with plain sockets."""

import asyncio
import stat
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
import pytest

from adapters.party.keys import read_keys, save_keys
from adapters.party.room import Room
from adapters.party.server import LONGEST_MESSAGE, MOST_FOR_ONE_PERSON, MOST_MESSAGES, Server
from bot.dispatcher import Resources
from bot.games.catalogue import BUILT_IN
from bot.messages.refusal import Refusal
from bot.ports.timekeeper import Timekeeper
from gabfest.party import public_address
from storage.store import opened
from tests.party.pages import buttons_in


class Client:
    def __init__(self, socket):
        self.socket, self.view = socket, {}

    async def until(self, text):
        """Read views until one holds some text."""
        async with asyncio.timeout(20):
            while text not in str(self.view):
                self.view = await self.socket.receive_json()

    def buttons(self):
        return dict(buttons_in(self.view.get("reply"), *self.view["panels"])[::-1])

    async def presses(self, label):
        await self.until(f"'label': {label!r}")
        await self.socket.send_json({"do": "press", "action": self.buttons()[label]})


class Site:
    def __init__(self, room, server, session):
        self.room, self.server, self.session = room, server, session
        self.origin = server.host_address.partition("/host")[0]
        self.address = f"{self.origin}/r/{room.keys.room}"

    async def connect(self, cookie, address=None, origin=None):
        headers = {"Cookie": cookie}
        address = f"{address or self.address}/socket"
        return Client(
            await self.session.ws_connect(address, origin=origin or self.origin, headers=headers)
        )

    async def player(self, name):
        client = await self.connect(f"gabfest_player={name}")
        await client.socket.send_json({"do": "join", "text": name})
        await client.until("panels")
        return client

    async def screen(self):
        return await self.connect(f"gabfest_host={self.room.keys.host}", f"{self.origin}/screen")

    async def status(self, address, **headers):
        async with self.session.get(address, headers=headers) as response:
            return response.status


@asynccontextmanager
async def serving(database, path, url=""):
    keys = read_keys(path)
    connector = aiohttp.TCPConnector(limit=0)
    async with opened(database) as store, aiohttp.ClientSession(connector=connector) as session:
        room = Room(Resources(store), keys, partial(save_keys, keys, path), Timekeeper())
        server = Server(room, public_address(url), own_address=lambda: "127.0.0.2")
        await server.start(0)
        await room.start()
        try:
            yield Site(room, server, session)
        finally:
            await session.close()
            await server.stop()
            await room.dispatcher.stop()


@pytest.fixture
async def site(database, tmp_path):
    async with serving(database, tmp_path / "keys.json", "https://games.example") as site:
        yield site


async def test_only_the_rooms_own_addresses_and_secrets_get_in(site):
    async with site.session.get(site.address) as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert page.cookies["gabfest_player"]["httponly"]
    assert await site.status(site.address, Host="games.example") == 200
    assert await site.status(site.address, Host="elsewhere.example") == 403
    assert await site.status(f"{site.origin}/r/guess") == 404
    assert await site.status(f"{site.origin}/host/{site.room.keys.room}") == 404
    assert await site.status(f"{site.origin}/screen") == 403
    assert await site.status(f"{site.origin}/static/..%2Fkeys.py") == 404
    for attempt in (
        site.connect("gabfest_player=a", origin="https://elsewhere.example"),
        site.connect("gabfest_player=a", f"{site.origin}/screen"),
    ):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await attempt


async def test_it_listens_on_the_network_only_once_the_host_asks(database, tmp_path):
    async with serving(database, path := tmp_path / "keys.json") as site:
        outside, troll = site.address.replace("127.0.0.1", "127.0.0.2"), await site.player("Troll")
        for doing in ({"do": "network"}, {"do": "lock", "choice": "on"}):
            await troll.socket.send_json(doing)
        await troll.until("That button has gone")
        with pytest.raises(aiohttp.ClientConnectorError):
            await site.status(outside)
        await (screen := await site.screen()).socket.send_json({"do": "network"})
        await screen.until(outside)
        assert await site.status(outside) == 200 and not site.room.keys.is_locked
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


async def test_a_player_can_press_only_what_they_were_shown(site):
    ann, bob = await site.player("Ann"), await site.player("Bob")
    await ann.presses("Icebreaker")
    await ann.until("'label': 'Start'")
    for action in (ann.buttons()["Start"], "c|settings", "c|stop"):
        bob.view = {}
        await bob.socket.send_json({"do": "close"})
        await bob.socket.send_json({"do": "press", "action": action})
        await bob.until("That button has gone")
        await bob.socket.send_json({"do": "close"})
        await bob.until("'notice': ''")
    assert "who's in" in str(bob.view)


async def test_the_limits_on_pages_and_messages_hold(site):
    pages = [await site.player("Ann") for _ in range(MOST_FOR_ONE_PERSON)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await site.player("Ann")
    await pages[0].socket.send_str("[1, 2")
    await pages[0].until("I could not read that")
    await pages[1].socket.send_str("x" * (LONGEST_MESSAGE + 1))
    for _ in range(MOST_MESSAGES):
        await pages[2].socket.send_json({"do": "close"})
    for page, code in ((pages[1], 1009), (pages[2], 1008)):
        async with asyncio.timeout(20):
            while (message := await page.socket.receive()).type is aiohttp.WSMsgType.TEXT:
                pass
        assert message.data == code


@pytest.mark.parametrize("kind", BUILT_IN, ids=lambda kind: kind.name)
async def test_every_game_opens_and_gives_a_player_something_to_do(site, kind):
    players = [await site.player(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    await (ann := players[0]).presses("Pick a game")
    if not kind.featured:
        await ann.presses("More games")
    await ann.presses(f"Play {kind.title}")
    if kind.most_players > 1:
        await ann.until(
            f"Players ({min(5, kind.most_players)})" if kind.name != "soundalikes" else "who's in"
        )
        await ann.presses("Start")
    for player in players:
        while not (player.view["step"] and "who's in" not in str(player.view)):
            player.view = await player.socket.receive_json(timeout=20)
    assert any(set(player.buttons()) - {"Menu"} for player in players)
    assert not any("DM" in str(player.view["panels"]) for player in players)


@pytest.mark.parametrize(
    "typed", ["games.example", "ftp://games.example", "https://a.example/room"]
)
def test_a_bad_url_is_refused(typed):
    with pytest.raises(Refusal, match="no path"):
        public_address(typed)
