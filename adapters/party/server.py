"""The room's web server: who may connect, from where, and how much they may send."""

import asyncio
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import segno
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError
from yarl import URL

from adapters.party.keys import new_secret, player_id
from adapters.party.pages import Message, Page
from adapters.party.room import SCREEN, Room
from bot.messages.refusal import Refusal
from bot.package_files import package_file
from bot.ports.events import Person
from bot.recent import Throttle

MOST_CONNECTIONS, MOST_FOR_ONE_PERSON = 300, 5
LONGEST_MESSAGE = 32 * 1024
MOST_MESSAGES, WITHIN_SECONDS = 30, 5
_LOOPBACK = "127.0.0.1"
_A_YEAR = 365 * 24 * 3600
_FOLDER = Path(__file__).with_name("static")
_FILES = {
    **{name: _FOLDER / name for name in ("party.css", "party.js", "draw.js")},
    "barlow.ttf": package_file(
        "fontpkg_barlow_semi_condensed", "files/BarlowSemiCondensed-SemiBold.ttf"
    ),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def network_address() -> str:
    """Return this computer's address on its network. Choosing a route sends no packet."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Server:
    def __init__(
        self, room: Room, url: URL | None, own_address: Callable[[], str] = network_address
    ) -> None:
        self._room, self._url, self._own_address = room, url, own_address
        self._port, self._network = 0, ""
        self._sockets: set[web.WebSocketResponse] = set()
        self._pace = Throttle(MOST_MESSAGES, WITHIN_SECONDS)
        app = web.Application(middlewares=[self._only_our_addresses])
        app.on_response_prepare.append(self._add_headers)
        app.on_shutdown.append(self._close_sockets)
        app.router.add_get("/host/{secret}", self._host_arrives)
        app.router.add_get("/screen", self._screen_page)
        app.router.add_get("/screen/socket", self._screen_socket)
        app.router.add_get("/r/{secret}", self._player_page)
        app.router.add_get("/r/{secret}/socket", self._player_socket)
        app.router.add_get("/static/{name}", self._file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    # Listening.

    async def start(self, port: int) -> None:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, _LOOPBACK, port).start()
        except OSError as error:
            text = f"I cannot listen on port {port}: {error.strerror}. Choose another with --port."
            raise Refusal("bad_port", text) from None
        self._port = self._runner.addresses[0][1]
        self._invite()

    async def open_to_the_network(self) -> None:
        if self._network:
            return
        try:
            await web.TCPSite(self._runner, address := self._own_address(), self._port).start()
        except OSError:
            text = "I cannot listen on this computer's network. Connect it to one, and try again."
            raise Refusal("no_network", text) from None
        self._network, self._room.keys.was_open_to_the_network = address, True
        self._room.save_keys()
        self._invite()

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def _close_sockets(self, app: web.Application) -> None:
        await asyncio.gather(*(one.close(code=WSCloseCode.GOING_AWAY) for one in self._sockets))

    def _origins(self) -> list[URL]:
        """Return every address by which the room is reached, the one for guests first."""
        hosts = filter(None, (self._network, _LOOPBACK, "localhost"))
        own = (URL.build(scheme="http", host=host, port=self._port) for host in hosts)
        return [*([self._url.origin()] if self._url else []), *own]

    @property
    def host_address(self) -> str:
        return f"http://{_LOOPBACK}:{self._port}/host/{self._room.keys.host}"

    def _invite(self) -> None:
        address = str(self._origins()[0] / "r" / self._room.keys.room)
        self._room.invitation = {
            "address": address,
            "path": f"/r/{self._room.keys.room}",
            "code": segno.make(address).svg_data_uri(light="#fff", border=2, omitsize=True),
            "reaches_phones": bool(self._network or self._url),
            "is_encrypted": address.startswith("https:"),
        }
        self._room.changed()

    # Pages.

    @web.middleware
    async def _only_our_addresses(
        self, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        """Refuse a request that another website has pointed at this server."""
        hosts = {origin.raw_authority for origin in self._origins()}
        if request.headers.get("Host", "").lower() not in hosts:
            raise web.HTTPForbidden(
                text="That is not this room's address. The host can add one with --url."
            )
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    def _is_host(self, request: web.Request) -> bool:
        return _is_same(request.cookies.get("gabfest_host", ""), self._room.keys.host)

    def _require_host(self, request: web.Request) -> None:
        if not self._is_host(request):
            raise web.HTTPForbidden(text="Open the host's address, which was printed at the start.")

    def _require_room(self, request: web.Request) -> None:
        if not _is_same(request.match_info["secret"], self._room.keys.room):
            raise web.HTTPNotFound(text="There is no such room. Ask the host for its link.")

    async def _host_arrives(self, request: web.Request) -> web.StreamResponse:
        """Move the host's secret into a cookie, so that a shared screen never shows it."""
        if not _is_same(request.match_info["secret"], self._room.keys.host):
            raise web.HTTPNotFound(text="That is not the host's address.")
        response = web.Response(status=303, headers={"Location": "/screen"})
        response.set_cookie("gabfest_host", self._room.keys.host, httponly=True, samesite="Lax")
        return response

    async def _screen_page(self, request: web.Request) -> web.StreamResponse:
        self._require_host(request)
        return web.FileResponse(_FOLDER / "party.html")

    async def _player_page(self, request: web.Request) -> web.StreamResponse:
        self._require_room(request)
        response = web.FileResponse(_FOLDER / "party.html")
        cookie = request.cookies.get("gabfest_player") or new_secret()
        response.set_cookie(
            "gabfest_player", cookie, httponly=True, samesite="Lax", max_age=_A_YEAR
        )
        return response

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if (path := _FILES.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.FileResponse(path)

    # Sockets.

    async def _screen_socket(self, request: web.Request) -> web.StreamResponse:
        self._require_host(request)
        return await self._converse(request, Page(SCREEN, is_screen=True))

    async def _player_socket(self, request: web.Request) -> web.StreamResponse:
        self._require_room(request)
        if not (cookie := request.cookies.get("gabfest_player")):
            raise web.HTTPForbidden(text="The room needs a cookie, to know whose seat is whose.")
        person = Person(player_id(cookie), moderator=self._is_host(request))
        return await self._converse(request, Page(person, is_screen=False))

    def _require_room_for(self, request: web.Request, page: Page) -> None:
        if request.headers.get("Origin") not in [str(one) for one in self._origins()]:
            raise web.HTTPForbidden(text="Only the room's own pages may connect.")
        pages = self._room.pages
        theirs = sum(one.person.id == page.person.id for one in pages)
        is_full = len(pages) >= MOST_CONNECTIONS and page.person.id not in (
            SCREEN.id,
            *self._room.keys.admitted,
        )
        if is_full or theirs >= MOST_FOR_ONE_PERSON:
            raise web.HTTPServiceUnavailable(text="Too many pages are open. Close one.")

    async def _converse(self, request: web.Request, page: Page) -> web.StreamResponse:
        self._require_room_for(request, page)
        connection = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE, heartbeat=20, compress=False
        )
        await connection.prepare(request)
        self._sockets.add(connection)
        self._room.pages.append(page)
        self._room.changed()
        sending = asyncio.create_task(self._send_views(connection, page))
        try:
            async for received in connection:
                if received.type is not WSMsgType.TEXT:
                    break
                if not self._pace.allows(page.person.id, time.monotonic()):
                    await connection.close(code=WSCloseCode.POLICY_VIOLATION)
                    break
                await self._receive(page, received.data)
        finally:
            sending.cancel()
            self._sockets.discard(connection)
            self._room.pages.remove(page)
            self._room.changed()
        return connection

    async def _send_views(self, connection: web.WebSocketResponse, page: Page) -> None:
        """Send a page its newest view whenever it changes. A slow phone skips those in between."""
        with suppress(ConnectionError):
            while await page.has_news.wait():
                page.has_news.clear()
                await connection.send_json(page.view | {"now": time.time()})

    async def _receive(self, page: Page, data: str) -> None:
        try:
            message = Message.model_validate_json(data)
            if message.do == "network" and page.is_screen:
                await self.open_to_the_network()
            else:
                await self._room.receive(page, message)
        except (ValidationError, Refusal) as error:
            page.notice = str(error) if isinstance(error, Refusal) else "I could not read that."
            self._room.changed()
