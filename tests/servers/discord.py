"""Just enough of Discord for the real process to log in and play. simcord checks the details."""

import itertools
import json

from aiohttp import web

from tests.servers.loopback import Loopback, until

TOKEN = "OTk.loopback.token"
BOT = {"id": "99", "username": "gabfest", "discriminator": "0", "avatar": None, "bot": True}
EVERY_PERMISSION = str(2**47 - 1)


def _json(body, status=200):
    # discord.py reads the body as JSON only if the header is exactly this.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class LoopbackDiscord(Loopback):
    def __init__(self):
        super().__init__()
        self.messages, self.answers = {}, {}
        self.gateway_down = False
        self._ids, self._sequence = itertools.count(10**17), itertools.count(1)
        self.app.router.add_get("/gateway", self._gateway)
        self.app.router.add_route("*", "/api/{path:.*}", self._api)

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "GABFEST_DISCORD__API_URL": f"http://{self.address}/api",
            "GABFEST_DISCORD__GATEWAY_URL": f"ws://{self.address}/gateway",
        }

    async def _api(self, request):
        path = request.match_info["path"].split("/")
        body = await request.json() if request.can_read_body else None
        if self.down:
            self.turned_away += 1
            return _json({"message": "Service Unavailable", "code": 0}, 503)
        if path[0] != "interactions" and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        match path:
            case ["users", "@me"]:
                return _json(BOT)
            case ["oauth2", "applications", "@me"]:
                flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
                return _json(
                    {**BOT, "name": "G", "description": "", "icon": None, "owner": BOT, **flags}
                )
            case ["applications", _, "commands"]:
                return _json([])
            case ["interactions", interaction, _, "callback"]:
                self.answers[interaction] = body
                return _json({"interaction": {"id": interaction, "type": 2}})
            case ["channels", channel, "messages"]:
                twins = (
                    key for key, sent in self.messages.items() if sent["nonce"] == body["nonce"]
                )
                return self._store(channel, next(twins, str(next(self._ids))), body)
            case ["channels", channel, "messages", message] if body:
                return self._store(channel, message, body)
            case ["channels", _, "messages", _, "reactions", *_]:
                return web.Response(status=204)
        return _json({"message": "Cannot send messages to this user", "code": 50007}, 403)

    def _store(self, channel, message, body):
        self.messages[message] = {**self.messages.get(message, {}), **body}
        blank = {
            "attachments": [],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "content": "",
        }
        flags = {"pinned": False, "mention_everyone": False, "tts": False, "edited_timestamp": None}
        return _json(
            {"id": message, "channel_id": channel, "author": BOT, "type": 0, **blank, **flags}
        )

    async def _gateway(self, request):
        if self.gateway_down:
            self.turned_away += 1
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            if frame.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame.json()["op"] == 2:
                self.sockets.append(socket)
                resume = f"ws://{self.address}/gateway"
                ready = {"user": BOT, "guilds": [], "session_id": "s", "resume_gateway_url": resume}
                await self._dispatch("READY", {**ready, "application": {"id": "99", "flags": 0}})
        if socket in self.sockets:
            self.sockets.remove(socket)
        return socket

    async def _dispatch(self, name, data):
        await self.sockets[-1].send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _interact(self, kind, data):
        await until(lambda: self.sockets)
        interaction = str(next(self._ids))
        user = {"id": "1", "username": "Ann", "discriminator": "0", "avatar": None}
        channel = {"id": "7", "type": 0, "name": "general", "position": 0}
        await self._dispatch(
            "INTERACTION_CREATE",
            {
                "id": interaction,
                "application_id": "99",
                "type": kind,
                "token": "t",
                "version": 1,
                "guild_id": "5",
                "channel": channel,
                "data": data,
                "attachment_size_limit": 0,
                "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
                "app_permissions": EVERY_PERMISSION,
            },
        )
        return (await until(lambda: self.answers.get(interaction))).get("data")

    async def gab(self, name, **values):
        options = [{"name": key, "type": 3, "value": value} for key, value in values.items()]
        command = {"name": name, "type": 1, "options": options}
        return await self._interact(2, {"id": "1", "name": "gab", "type": 1, "options": [command]})

    def _button(self, label):
        rows = (row for message in self.messages.values() for row in message["components"])
        return next(
            (b["custom_id"] for row in rows for b in row["components"] if b["label"] == label), None
        )

    async def press(self, label):
        button = await until(lambda: self._button(label))
        return await self._interact(3, {"custom_id": button, "component_type": 2})

    async def submit(self, modal, text):
        box = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": text}}
        return await self._interact(5, {"custom_id": modal["custom_id"], "components": [box]})
