"""Enough of Discord for the real process to play on. simcord checks the details."""

import asyncio
import json
import time
from collections import defaultdict

from aiohttp import web

from tests.servers import discord_payloads as payloads
from tests.servers.discord_gateway import Gateway
from tests.servers.discord_payloads import BOT, BUTTON, COMMAND, FORM, Where
from tests.servers.loopback import HANG_UP, until

TOKEN = "OTk.loopback.token"
GENERAL, ANN = Where("5", "7"), "1"
_MESSAGE, _THINKING, _NOTED = 4, 5, 6
_EPOCH, _NONCE_LASTS = 1_420_070_400_000, 120
_LIMITED_MESSAGE_CONTENT = 1 << 19
_USUAL_PERMISSIONS = 274877992000


def _json(body, status=200, **headers):
    # discord.py reads the body as JSON only if the header is exactly this.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _id_at(seconds):
    """An id holds its own time."""
    return (int(1000 * seconds) - _EPOCH) << 22


def _refusal(status, code=0, errors=None):
    return _json({"message": "No", "code": code, "errors": errors}, status)


def dms_of(user):
    return Where(None, f"9{user}")


class LoopbackDiscord(Gateway):
    def __init__(self):
        super().__init__()
        self.application = {}
        """What differs from a new application, in the Developer Portal."""
        self.messages = {}
        self.channels = defaultdict(list)
        """The bot's messages in each, oldest first. DMs are channels too."""
        self._by_nonce, self._answers, self._acked, self._forms = {}, {}, set(), set()
        self._last_id = 0
        self.refusals = {}
        """By the end of a path: the status and the code with which it is refused."""
        self.said = defaultdict(list)
        """The DMs that people have sent, by channel."""
        self.threads, self.archived, self._servers = {}, set(), {}
        self._deferred = set()
        self.commands = []
        self.app.router.add_route("*", "/api/{path:.*}", self._api)

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "GABFEST_DISCORD__API_URL": f"http://{self.address}/api",
            "GABFEST_DISCORD__GATEWAY_URL": f"ws://{self.address}/gateway",
        }

    def new_id(self):
        self._last_id = max(self._last_id + 1, _id_at(time.time()))
        return str(self._last_id)

    def forget(self, where, user):
        """For a long run, which would otherwise fill this process."""
        for channel in (where.channel, dms_of(user).channel):
            self.ever_posted.pop(channel, None)
            for message in self.channels.pop(channel, ()):
                message.update(components=[], first={})

    # The API.

    async def _api(self, request):
        path = request.match_info["path"].split("/")
        try:
            if request.content_type.startswith("multipart"):
                body = json.loads((await request.post())["payload_json"])
            else:
                body = await request.json() if request.can_read_body else None
        except ConnectionError:
            return _refusal(400)
        await self.weather.delay()
        fault = 503 if self.down else self.weather.fault()
        if fault == 429:
            return _json({"message": "Slow down", "retry_after": 0.3}, 429, Via="1.1 loopback")
        if fault in (500, 503):
            self.turned_away += 1
            return _refusal(fault)
        if refused := self.refusals.get(path[-1]):
            self.turned_away += 1
            return _refusal(*refused)
        needs_token = path[0] not in ("interactions", "webhooks")
        if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _refusal(401)
        response = self._route(request.method, path, body or request.query)
        await self.weather.delay()
        if fault == HANG_UP and request.transport:
            request.transport.close()
        return response

    def _route(self, method, path, body):
        server = self._servers.get(path[1]) if path[0] == "channels" else None
        if server and (server in self.unavailable or server not in self.guilds):
            self.turned_away += 1
            return _refusal(403, 50001)
        match method, *path:
            case "POST", "webhooks", _, interaction if interaction in self._deferred:
                return _refusal(400, 50035)  # A deferred command's first answer must be an edit.
            case "PATCH", "channels", channel, "messages", _ if channel in self.archived:
                return _refusal(400, 50083)
            case "POST", "channels", channel, "messages", message, "threads":
                self.threads[message] = Where(self._servers[channel], channel)
                return self._thread(message)
            case "PATCH", "channels", channel if body == {"archived": False}:
                self.archived.discard(channel)
                return self._thread(channel)
            case "GET", "channels", channel if channel in self.threads:
                return self._thread(channel)
            case "GET", "channels", channel if server:
                return _json(payloads.text_channel(Where(server, channel)))
            case "GET", "guilds", _, "members", user:
                return _json(payloads.member(user))
            case "GET", "users", "@me", "guilds":
                later = sorted(n for n in map(int, self.guilds) if n > int(body.get("after", 0)))
                return _json([payloads.guild(str(n)) for n in later[: int(body["limit"])]])
            case "POST", "interactions", interaction, _, "callback":
                return self._callback(interaction, body)
            case "POST", "webhooks", _, interaction:
                self._answer(interaction, body)
                return _json(payloads.message(self.new_id(), GENERAL))
            case "DELETE", "webhooks", *_:
                return web.Response(status=204)
            case "PATCH", "webhooks", _, interaction, "messages", _:
                self._deferred.discard(interaction)
                self._answer(interaction, body)
                return _json(payloads.message(self.new_id(), GENERAL))
            case "POST", "channels", channel, "messages":
                return self._post(channel, body)
            case "GET", "channels", channel, "messages":
                return self._history(channel, int(body["after"]), int(body["limit"]))
            case _, "channels", _, "messages", message, *_ if message not in self.messages:
                return _refusal(404, 10008)
            case "PATCH", "channels", _, "messages", message:
                self.messages[message].update(body)
                return self._shown(message)
            case "DELETE", "channels", channel, "messages", message:
                self.channels[channel].remove(self.messages.pop(message))
                return web.Response(status=204)
            case "GET", "channels", _, "messages", message:
                return self._shown(message)
            case "PUT", "channels", _, "messages", message, "reactions", emoji, "@me":
                self.messages[message]["reactions"][emoji].add(BOT["id"])
                return web.Response(status=204)
            case "GET", "channels", _, "messages", message, "reactions", emoji:
                users = self.messages[message]["reactions"][emoji]
                return _json([BOT if one == BOT["id"] else payloads.user(one) for one in users])
            case "POST", "users", "@me", "channels":
                user = str(body["recipient_id"])
                return _json(
                    {"id": dms_of(user).channel, "type": 1, "recipients": [payloads.user(user)]}
                )
            case "GET", "users", "@me":
                return _json(BOT)
            case "GET", "oauth2", "applications", "@me":
                granted = _LIMITED_MESSAGE_CONTENT * self.grants_message_content
                return _json(payloads.application(granted, len(self.guilds)) | self.application)
            case "GET", "gateway", "bot":
                starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = f"ws://{self.address}/gateway"
                return _json(
                    {"url": url, "shards": self.fewest_shards, "session_start_limit": starts}
                )
            case "PUT", "applications", _, "commands":
                self.commands = body
                return _json([])
        return _refusal(404)

    def _thread(self, thread):
        return _json(payloads.thread(thread, self.threads[thread], thread in self.archived))

    async def archive(self, thread):
        self.archived.add(thread)
        await self.dispatch("THREAD_UPDATE", payloads.thread(thread, self.threads[thread], True))

    def furnish(self, where, *roles):
        """Give a server a channel that everyone can play in, and these roles."""
        everyone = payloads.role(where.guild, _USUAL_PERMISSIONS)
        self.guild_details[where.guild] = {
            "channels": [payloads.text_channel(where)],
            "roles": [everyone, *roles],
            "members": [{**payloads.member(BOT["id"]), "user": BOT}],
        }

    def _callback(self, interaction, body):
        if interaction in self._acked:
            return _refusal(400, 40060)
        self._acked.add(interaction)
        if body["type"] == _THINKING:
            self._deferred.add(interaction)
        if body["type"] not in (_THINKING, _NOTED):
            self._answer(interaction, body["data"])
        elif body["type"] == _NOTED and interaction not in self._forms:  # A form's reply follows.
            self._answer(interaction, None)
        made = {"response_message_id": self.new_id()} if body["type"] == _MESSAGE else {}
        return _json({"interaction": {"id": interaction, "type": 2, **made}})

    def _answer(self, interaction, data):
        self._tell(interaction, data)
        answer = self._answers.pop(interaction, None)
        if answer and not answer.done():
            answer.set_result(data)

    def _post(self, channel, body):
        message = self.new_id()
        self.archived.discard(channel)
        if body.get("enforce_nonce"):
            first = self._by_nonce.get(body["nonce"], 0)
            remembered = int(first) > _id_at(time.time() - _NONCE_LASTS)
            message = self._by_nonce[body["nonce"]] = first if remembered else message
        if message not in self.messages:
            about = {"id": message, "channel": channel, "reactions": defaultdict(set)}
            self.messages[message] = {"components": [], **body, **about, "first": body}
            self.channels[channel].append(self.messages[message])
            self.ever_posted[channel].append(body)
            self._tell(channel, body)
        return self._shown(message)

    def _history(self, channel, after, limit):
        ours = (
            payloads.message(m["id"], Where(None, channel), text=m.get("content") or "")
            | {"components": m["components"]}
            for m in self.channels[channel]
        )
        found = [message for message in (*ours, *self.said[channel]) if int(message["id"]) > after]
        return _json(sorted(found, key=lambda message: int(message["id"]))[:limit][::-1])

    def _shown(self, message_id):
        message = self.messages[message_id]
        reactions = [
            {
                "emoji": {"id": None, "name": emoji},
                "count": len(users),
                "count_details": {"normal": len(users), "burst": 0},
                "me": BOT["id"] in users,
            }
            for emoji, users in message["reactions"].items()
        ]
        shown = payloads.message(message_id, Where(None, message["channel"]))
        return _json({**shown, "reactions": reactions})

    # What people do.

    async def interact(self, kind, data, user, where, listener=None):
        """Returns a future: the private reply, the form, or None for a bare ack."""
        interaction = self.new_id()
        answer = self._answers[interaction] = asyncio.get_running_loop().create_future()
        if listener:
            self.listeners[interaction] = listener
        if kind == FORM:
            self._forms.add(interaction)
        self._servers[where.channel] = where.guild
        event = payloads.interaction(interaction, kind, where, user, data)
        await self.dispatch("INTERACTION_CREATE", event)
        return answer

    async def _ask(self, kind, data, user, where):
        await until(lambda: self.hears(where.guild))
        return await asyncio.wait_for(await self.interact(kind, data, user, where), 30)

    async def gab(self, name, user=ANN, where=GENERAL, **values):
        return await self._ask(COMMAND, payloads.command(name, values), user, where)

    def buttons(self, where):
        """Each label's newest action."""
        parts = (
            p for m in self.channels[where.channel] for p in payloads.parts_of(m["components"])
        )
        return {part["label"]: part["custom_id"] for part in parts if "label" in part}

    async def press(self, label, user=ANN, where=GENERAL):
        action = await until(lambda: self.buttons(where).get(label))
        return await self._ask(BUTTON, payloads.button(action), user, where)

    async def submit(self, modal, text, user=ANN, where=GENERAL):
        return await self._ask(FORM, payloads.form(modal["custom_id"], text), user, where)

    async def fill_in(self, modal, user=ANN, where=GENERAL, **values):
        return await self._ask(FORM, payloads.fields(modal["custom_id"], **values), user, where)

    async def say(self, text, user, where):
        message = payloads.message(self.new_id(), where, payloads.user(user), text)
        if where.guild is None:
            self.said[where.channel].append(message)
        await self.dispatch("MESSAGE_CREATE", message)

    async def react(self, message, emoji, user, where):
        self.messages[message]["reactions"][emoji].add(user)
        await self.dispatch("MESSAGE_REACTION_ADD", payloads.reaction(message, where, user, emoji))


class LimitedDiscord(LoopbackDiscord):
    """50 calls a second. In a channel, 5 posts or edits in 5 seconds, and 4 reactions a second."""

    def __init__(self):
        super().__init__()
        self.log, self._used = [], defaultdict(list)

    def _left(self, bucket, calls, seconds):
        """Under 0 if this call is one too many."""
        now, used = time.time(), self._used[bucket]
        if used and now >= used[0] + seconds:
            used.clear()
        used.append(now)
        return calls - len(used), used[0] + seconds - now

    def _route(self, method, path, body):
        told, is_a_reply = {}, path[0] in ("interactions", "webhooks")
        left, reset = (1, 0) if is_a_reply else self._left("all", 50, 1)
        is_global = left < 0
        if not is_global and path[0] == "channels" and method != "GET":
            calls, seconds = (1, 0.25) if method == "PUT" else (5, 5)
            left, reset = self._left((method, path[1]), calls, seconds)
            told = {
                "Limit": calls,
                "Remaining": max(0, left),
                "Reset-After": reset,
                "Bucket": method,
            }
        if left < 0:
            slow_down = {"message": "Slow down", "retry_after": reset, "global": is_global}
            response = _json(slow_down, 429, Via="1.1 loopback")
        else:
            self.log.append((time.time(), method, path, body))
            response = super()._route(method, path, body)
        response.headers.update({f"X-RateLimit-{key}": str(value) for key, value in told.items()})
        return response
