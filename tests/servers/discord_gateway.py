"""Discord's gateway: sessions, shards, and the replay that follows a resume."""

import json
import struct
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.servers.discord_payloads import BOT, guild
from tests.servers.loopback import Loopback

_IDENTIFY, _RESUME, _HEARTBEAT = 2, 6, 1
_MESSAGE_CONTENT = 1 << 15


class Session:
    def __init__(self, socket, transport, shard, shards):
        self.socket, self.transport, self.shard, self.shards = socket, transport, shard, shards
        self.sequence, self.sent = 0, deque(maxlen=2000)

    def hears(self, guild_id):
        """DMs have no server, and go to shard 0."""
        return (int(guild_id or 0) >> 22) % self.shards == self.shard

    def frame(self, name, data):
        self.sequence += 1
        self.sent.append(json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data}))
        return self.sent[-1]

    def burst(self, name, events):
        """As bytes for `transport`, so that sending them costs next to nothing."""
        frames = (self.frame(name, data).encode() for data in events)
        return b"".join(struct.pack("!BBH", 0x81, 126, len(frame)) + frame for frame in frames)

    async def send(self, name, data):
        frame = self.frame(name, data)
        with suppress(ConnectionError):  # It is replayed if the session is resumed.
            await self.socket.send_str(frame)


class Gateway(Loopback):
    def __init__(self):
        super().__init__()
        self.guilds = {"5"}
        self.unavailable = set()
        self.guild_details = {}
        """By server: the channels, roles and members that it has. Most tests need none."""
        self.sessions = {}
        """The newest for each shard."""
        self.identifies = 0
        self.gateway_down = self.resume_down = False
        self.grants_message_content = True
        self.fewest_shards = 1
        self.app.router.add_get("/gateway", self._gateway)
        self.app.router.add_get("/resume", self._gateway)

    def hears(self, guild_id):
        """The session that is listening to this server now, if any."""
        listening = (s for s in self.sessions.values() if s.socket in self.sockets)
        return next((session for session in listening if session.hears(guild_id)), None)

    async def dispatch(self, name, data):
        for session in list(self.sessions.values()):
            if session.hears(data.get("guild_id")):
                for _ in range(self.weather.copies()):
                    await session.send(name, data)

    def _guild(self, guild_id):
        return guild(guild_id) | self.guild_details.get(guild_id, {})

    async def set_available(self, guild_id, available):
        """Begin or end an outage of one server."""
        if available:
            self.unavailable.discard(guild_id)
            await self.hears(guild_id).send("GUILD_CREATE", self._guild(guild_id))
        else:
            self.unavailable.add(guild_id)
            await self.hears(guild_id).send("GUILD_DELETE", {"id": guild_id, "unavailable": True})

    def forget_sessions(self):
        """The next resume is refused, so what was missed is never replayed."""
        self.sessions.clear()

    async def _gateway(self, request):
        if self.gateway_down or (self.resume_down and request.path == "/resume"):
            self.turned_away += 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == _HEARTBEAT:
                    await socket.send_json({"op": 11})
                elif op == _IDENTIFY:
                    await self._identify(socket, request.transport, data)
                elif op == _RESUME:
                    await self._resume(socket, data)
        if socket in self.sockets:
            self.sockets.remove(socket)
        return socket

    async def _identify(self, socket, transport, data):
        shard, shards = data.get("shard", (0, 1))
        if data["intents"] & _MESSAGE_CONTENT and not self.grants_message_content:
            await socket.close(code=4014)
            return
        if shards < self.fewest_shards:
            await socket.close(code=4011)
            return
        self.identifies += 1
        session = Session(socket, transport, shard, shards)
        ours = [guild_id for guild_id in self.guilds if session.hears(guild_id)]
        ready = {
            "user": BOT,
            "guilds": [{"id": guild_id, "unavailable": True} for guild_id in ours],
            "session_id": str(id(session)),
            "resume_gateway_url": f"ws://{self.address}/resume",
            "application": {"id": BOT["id"], "flags": 0},
            "shard": [shard, shards],
        }
        await session.send("READY", ready)
        for guild_id in (one for one in ours if one not in self.unavailable):
            await session.send("GUILD_CREATE", self._guild(guild_id))
        self.sessions[shard] = session
        self.sockets.append(socket)

    async def _resume(self, socket, data):
        known = (s for s in self.sessions.values() if str(id(s)) == data["session_id"])
        if (session := next(known, None)) is None:
            await socket.send_json({"op": 9, "d": False})
            return
        session.socket = socket
        for frame in list(session.sent):
            if json.loads(frame)["s"] > data["seq"]:
                await socket.send_str(frame)
        await session.send("RESUMED", {})
        self.sockets.append(socket)
