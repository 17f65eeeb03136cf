"""A strict Slack on loopback: the Web API over HTTP, and Socket Mode over a WebSocket."""

import asyncio
import html
import itertools
import json
import math
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress

from aiohttp import web

from adapters.slack.manifest import SCOPES
from tests.servers.loopback import HANG_UP, Loopback, until
from tests.servers.slack_rules import Refused, buttons_in, check_message, check_view, need, pings

BOT_TOKEN, APP_TOKEN = "xoxb-loopback", "xapp-loopback"
TEAM, BOT = "T1", "UBOT"

# Calls in so many seconds: in the workspace, or for posts, in a channel.
LIMITS = {
    "chat.postMessage": (4, 3),
    **dict.fromkeys(
        ("chat.update", "chat.delete", "reactions.add", "reactions.get", "conversations.open"),
        (50, 60),
    ),
    **dict.fromkeys(
        ("chat.postEphemeral", "views.open", "views.update", "views.publish", "users.info"),
        (100, 60),
    ),
    **dict.fromkeys(("conversations.members", "files.info"), (100, 60)),
    **dict.fromkeys(("conversations.info", "users.conversations"), (50, 60)),
    "users.list": (20, 60),
    # As for an app that a workspace makes for itself. One that is sold gets one a minute.
    **dict.fromkeys(("conversations.history", "conversations.replies"), (50, 60)),
}
PROCESSING = 3
"""Seconds after its upload for which a file cannot be shown."""
REDELIVERY = (0, 60, 300)
"""Seconds after which an event that was not acked comes again."""


def _filled(box, value):
    """With None, it is left as the form had it."""
    if box["type"] == "conversations_select":
        return {"selected_conversation": value or box.get("initial_conversation")}
    if box["type"] == "multi_conversations_select":
        chosen = box.get("initial_conversations", []) if value is None else value
        return {"selected_conversations": chosen}
    if box["type"] == "users_select":
        return {"selected_user": value}
    if box["type"] == "rich_text_input":
        picked = value if isinstance(value, dict) else {"type": "usergroup", "usergroup_id": value}
        group = {"elements": [{"elements": [picked, {"type": "text", "text": " "}]}]}
        return {"rich_text_value": group if value else box.get("initial_value")}
    return {"value": box.get("initial_value") if value is None else value}


def _page(key, things, args):
    """Slack may give fewer than were asked for."""
    end = (start := int(args.get("cursor") or 0)) + min(200, int(args["limit"]))
    cursor = str(end) if end < len(things) else ""
    return {key: things[start:end], "response_metadata": {"next_cursor": cursor}}


def _state(form, text, choice):
    values = {}
    for block in form["blocks"]:
        if (box := block.get("element")) and isinstance(text, dict):
            typed = _filled(box, text.get(box["action_id"].removeprefix("field:")))
            values[block["block_id"]] = {box["action_id"]: typed}
        elif box:
            assert len(text) <= box.get("max_length", 3000), "Slack would not let this be sent"
            typed = {"selected_option": {"value": choice}} if "options" in box else {"value": text}
            values[block["block_id"]] = {box["action_id"]: typed}
    return {"values": values}


class LoopbackSlack(Loopback):
    has_home_tab = True

    def __init__(self, now=time.time):
        super().__init__()
        self.now = now
        self.limits, self.over_the_limit = dict(LIMITS), Counter()
        self.scopes = list(SCOPES)
        self.insists_on_acks = True
        self.echoes = True
        """Whether the bot's own posts come back to it as events."""
        self.users = {BOT: {"id": BOT, "name": "gabfest", "is_bot": True}}
        self.channels = {}
        """Whether the bot is in each."""
        self.messages, self.posted = {}, defaultdict(list)
        """The bot's messages: by timestamp, and by channel."""
        self.private = defaultdict(list)
        """Every ephemeral message and modal that each user has been shown."""
        self.ephemerals = defaultdict(dict)
        """Those messages that each can still see, by id."""
        self.closed_dms = set()
        self.files, self.shared = {}, defaultdict(list)
        self.calls, self.refusals, self.pings = [], [], []
        self.faults = defaultdict(list)
        """By method: what befalls its next calls. A status, an error's name, or HANG_UP."""
        self._ids, self._last_ts = itertools.count(1), 0
        self._acks, self._triggers, self._response_urls = {}, {}, {}
        self._unacked = {}
        """Each event that was not acked, and when it is to come again."""
        self._addresses = set()
        self.private_channels, self.shared_channels = set(), set()
        self.members = defaultdict(set)
        """By channel. Whoever acts in one is in it."""
        self.said = defaultdict(list)
        """What people have sent, by channel."""
        self.uploaded_at = {}
        self.sockets_refused = 0
        """How many of the next to open are refused, which spends their addresses."""
        self._used = defaultdict(list)
        self.app.router.add_route("*", "/api/{method}", self._api)
        self.app.router.add_post("/respond/{id}", self._respond)
        self.app.router.add_route("*", "/files/{id}", self._file)
        self.app.router.add_get("/socket", self._socket)

    @property
    def environment(self):
        tokens = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        return {**tokens, "GABFEST_SLACK__API_URL": f"http://{self.address}/api"}

    # The Web API.

    async def _api(self, request):
        method = request.match_info["method"]
        as_json = request.content_type == "application/json" and request.can_read_body
        try:
            args = {**request.query, **(await request.json() if as_json else await request.post())}
        except ConnectionError:
            return web.Response(status=400)
        for name in ("blocks", "view", "files"):
            if isinstance(args.get(name), str):
                args[name] = json.loads(args[name])
        fault = 503 if self.down else self.faults[method].pop(0) if self.faults[method] else None
        wait = 7 if fault == 429 else self._over_limit(method, args.get("channel"))
        await self.weather.delay()
        fault = fault or self.weather.fault()
        wait = wait or int(fault == 429)
        if wait:
            self.refusals.append((method, "ratelimited"))
            body, headers = {"ok": False, "error": "ratelimited"}, {"Retry-After": str(wait)}
            return web.json_response(body, status=429, headers=headers)
        if isinstance(fault, int):
            self.turned_away += 1
            return web.Response(status=fault, text="Trouble")
        try:
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            need(token in (BOT_TOKEN, APP_TOKEN), "invalid_auth")
            need(
                (token == APP_TOKEN) == (method == "apps.connections.open"),
                "not_allowed_token_type",
            )
            handler = getattr(self, method.replace(".", "_").lower(), None)
            need(handler, "unknown_method")
            need(fault in (None, HANG_UP), fault)
            answer = {"ok": True, **(await handler(args) or {})}
            self.calls.append((method, args, self.now()))
        except Refused as error:
            self.refusals.append((method, str(error)))
            answer = {"ok": False, "error": str(error), **error.details}
        await self.weather.delay()
        if fault == HANG_UP and request.transport:
            request.transport.close()
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(self.scopes)})

    def _over_limit(self, method, channel):
        calls, seconds = self.limits.get(method, (math.inf, 0))
        used = self._used[method, channel if method == "chat.postMessage" else None]
        used[:] = [when for when in used if when > self.now() - seconds]
        if len(used) >= calls:
            self.over_the_limit[method] += 1
            return math.ceil(used[0] + seconds - self.now())
        used.append(self.now())
        return 0

    def _check_channel(self, channel):
        need(channel in self.channels, "channel_not_found")
        need(self.channels[channel], "not_in_channel")

    def _message(self, channel, ts):
        self._check_channel(channel)
        need(self.messages.get(ts, {}).get("channel") == channel, "message_not_found")
        return self.messages[ts]

    def _accept(self, message, parse="none"):
        check_message(message)
        if not any(call in message.get("text", "") for call in ("your turn", "⏰")):
            self.pings += pings(message, parse)
        for block in message.get("blocks", ()):
            need(block["type"] != "image" or self._is_processed(block["slack_file"]["id"]))

    def _is_processed(self, file):
        return (
            file in self.files and self.now() >= self.uploaded_at.get(file, math.inf) + PROCESSING
        )

    def _need_scope(self, channel, action):
        kind = "groups" if channel in self.private_channels else "channels"
        scope = f"{'im' if channel.startswith('D') else kind}:{action}"
        need(scope in self.scopes, "missing_scope", needed=scope)

    async def auth_test(self, args):
        return {"team_id": TEAM, "user_id": BOT, "bot_id": "B1"}

    async def apps_connections_open(self, args):
        self._addresses.add(ticket := str(next(self._ids)))
        return {"url": f"ws://{self.address}/socket?ticket={ticket}"}

    async def conversations_info(self, args):
        need(args["channel"] in self.channels, "channel_not_found")
        self._need_scope(channel := args["channel"], "read")
        kind = {"is_private": channel in self.private_channels, "is_member": self.channels[channel]}
        return {
            "channel": {"id": channel, "is_ext_shared": channel in self.shared_channels, **kind}
        }

    async def conversations_members(self, args):
        need(args["channel"] in self.channels, "channel_not_found")
        self._need_scope(args["channel"], "read")
        return _page("members", sorted({BOT, *self.members[args["channel"]]}), args)

    async def users_conversations(self, args):
        private = args["types"] == "private_channel"
        need(f"{'groups' if private else 'channels'}:read" in self.scopes, "missing_scope")
        joined = (one for one, is_in in self.channels.items() if is_in and one[0] != "D")
        found = [{"id": one} for one in joined if (one in self.private_channels) == private]
        return _page("channels", found, args)

    async def users_list(self, args):
        ours = [user for user in self.users.values() if user.get("team_id", TEAM) == TEAM]
        return _page("members", ours, args)

    async def users_info(self, args):
        need(args["user"] in self.users, "user_not_found")
        return {"user": self.users[args["user"]]}

    async def conversations_open(self, args):
        return {"channel": {"id": self.dm_channel(args["users"])}}

    async def chat_postmessage(self, args):
        self._check_channel(args["channel"])
        need(args["channel"][1:] not in self.closed_dms, "messages_tab_disabled")
        self._accept(args)
        message = {**args, "type": "message", "user": BOT, "bot_id": "B1", "ts": self._new_ts()}
        self.messages[message["ts"]] = {**message, "reactions": {}, "first": message}
        self.posted[args["channel"]].append(self.messages[message["ts"]])
        self.ever_posted[args["channel"]].append(message)
        self._tell(args["channel"], args)
        if self.echoes:
            await self.event(message, wait=False)
        return {"ts": message["ts"], "channel": args["channel"]}

    async def chat_update(self, args):
        message = self._message(args["channel"], args["ts"])
        self._accept(args, parse="client")
        message.update(args)

    async def chat_delete(self, args):
        self.posted[args["channel"]].remove(self._message(args["channel"], args["ts"]))
        del self.messages[args["ts"]]

    async def conversations_history(self, args, thread=None):
        self._check_channel(args["channel"])
        self._need_scope(args["channel"], "history")
        every = [*self.posted[args["channel"]], *self.said[args["channel"]]]
        every.sort(key=lambda message: float(message["ts"]))
        latest = {m["thread_ts"]: {"latest_reply": m["ts"]} for m in every if m.get("thread_ts")}
        found = [m | latest.get(m["ts"], {}) for m in every if m.get("thread_ts") == thread]
        if len(str(args.get("oldest", "")).partition(".")[2]) > 6:
            found = []
        oldest, latest = float(args.get("oldest", 0)), float(args.get("latest", math.inf))
        bounds = (oldest, latest) if args.get("inclusive") in ("1", "true", True) else ()
        found = [m for m in found if oldest < float(m["ts"]) < latest or float(m["ts"]) in bounds]
        return {"messages": (found if thread else found[::-1])[: int(args.get("limit", 100))]}

    async def conversations_replies(self, args):
        return await self.conversations_history(args, args["ts"])

    async def chat_postephemeral(self, args):
        self._check_channel(args["channel"])
        self._accept(args)
        self._show_privately(args["user"], args)
        self._tell(args.get("thread_ts"), args)

    async def reactions_add(self, args):
        reactions = self._message(args["channel"], args["timestamp"])["reactions"]
        need(BOT not in reactions.get(args["name"], ()), "already_reacted")
        await self.react(BOT, args["timestamp"], args["name"], wait=False)

    async def reactions_get(self, args):
        reactions = self._message(args["channel"], args["timestamp"])["reactions"]
        return {
            "message": {"reactions": [{"name": n, "users": u} for n, u in reactions.items() if u]}
        }

    async def views_open(self, args):
        need(args["trigger_id"] in self._triggers, "invalid_trigger_id")
        user, issued = self._triggers[args["trigger_id"]]
        need(user, "exchanged_trigger_id")
        need(self.now() - issued <= 3, "expired_trigger_id")
        check_view(args["view"])
        self._triggers[args["trigger_id"]] = (None, issued)
        self.private[user].append(args["view"])

    async def views_publish(self, args):
        need(self.has_home_tab, "not_enabled")
        check_view(args["view"])
        self.private[args["user_id"]].append(args["view"])

    async def views_update(self, args):
        check_view(args["view"])
        self.private[args["view_id"].removeprefix("V")].append(args["view"])

    async def files_getuploadurlexternal(self, args):
        file = f"F{next(self._ids)}"
        return {"file_id": file, "upload_url": f"http://{self.address}/files/{file}"}

    async def files_info(self, args):
        need(args["file"] in self.files, "file_not_found")
        return {"file": {"mimetype": "image/png" if self._is_processed(args["file"]) else ""}}

    async def files_delete(self, args):
        need(args["file"] in self.files, "file_not_found")
        del self.files[args["file"]]

    async def files_completeuploadexternal(self, args):
        self.uploaded_at |= {file["id"]: self.now() for file in args["files"]}
        if channel := args.get("channel_id"):
            self._check_channel(channel)
            self.shared[channel] += [self.files[file["id"]] for file in args["files"]]

    async def _file(self, request):
        if request.method == "POST":
            self.files[request.match_info["id"]] = await request.read()
        elif request.headers.get("Authorization") != f"Bearer {BOT_TOKEN}":
            return web.Response(text="<html>Sign in</html>")
        return web.Response(body=self.files[request.match_info["id"]])

    async def _respond(self, request):
        ticket = request.match_info["id"]
        await self.weather.delay()
        user, channel, issued, uses, source = self._response_urls[ticket]
        try:
            message = await request.json()
            need(not self.weather.fault(), "rollup_error")
            need(next(uses) < 5 and self.now() - issued <= 1800, "expired_url")
            need(not self.faults["respond"] or not self.faults["respond"].pop(), "expired_url")
            if not message.get("delete_original"):
                self._accept(message)
        except (Refused, ConnectionError) as error:
            self.refusals.append(("respond", str(error)))
            return web.Response(status=404, text=str(error))
        self.calls.append(("respond", {}, self.now()))
        if message.get("delete_original") or message["replace_original"]:
            assert source, "That would have changed a message that everyone sees"
            self.ephemerals[user].pop(source, None)
        if not message.get("delete_original"):
            assert message["response_type"] == "ephemeral"
            self._show_privately(
                user, {**message, "channel": channel}, message["replace_original"] and source
            )
            self._tell(message.get("thread_ts") or user, message)
        return web.Response(text="ok")

    def _show_privately(self, user, message, replacing=None):
        message = {**message, "ephemeral": replacing or next(self._ids)}
        self.private[user].append(message)
        self.ephemerals[user][message["ephemeral"]] = message

    def _answer_modal(self, body, ack):
        """An ack can change a modal, or keep it open with an error."""
        view = ack.get("view") or {**body["view"], "errors": ack["errors"]}
        assert ack.get("errors", {}).keys() <= body["view"]["state"]["values"].keys()
        if "view" in ack:
            check_view(view)
        self.private[body["user"]["id"]].append(view)
        self._tell(json.loads(view["private_metadata"])[2], ack)

    # Socket Mode.

    async def _socket(self, request):
        ticket, refused = request.query.get("ticket"), self.sockets_refused > 0
        fresh = ticket in self._addresses
        self._addresses.discard(ticket)
        self.sockets_refused -= refused
        if refused or not fresh:
            return web.Response(status=403, text="That address is spent")
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"type": "hello"})
            self.sockets.append(socket)
            async for frame in socket:
                self._unacked.pop(frame.json()["envelope_id"], None)
                if waiting := self._acks.pop(frame.json()["envelope_id"], None):
                    if "response_action" in (answer := frame.json().get("payload") or {}):
                        self._answer_modal(waiting[1], answer)
                    waiting[0].set()
        if socket in self.sockets:
            self.sockets.remove(socket)
        return socket

    async def deliver(self, kind, payload, wait=True, again_at=None):
        """It must be acked in 3 s. With no socket, an event waits and anything else is lost."""
        if again_at is None:
            again_at = [self.now() + seconds for seconds in REDELIVERY]
        for _ in range(self.weather.copies()):
            envelope = f"E{next(self._ids)}"
            if kind == "events_api" and again_at:
                self._unacked[envelope] = payload, again_at
            if not self.sockets:
                break
            self._acks[envelope] = (ack := asyncio.Event()), payload
            with suppress(ConnectionError):
                frame = {"type": kind, "envelope_id": envelope, "payload": payload}
                await self.sockets[-1].send_json(frame)
            if wait and self.insists_on_acks:
                await asyncio.wait_for(ack.wait(), 3)
        return payload

    async def retry_unacked(self):
        """Deliver again whatever is due."""
        for envelope, (payload, (due, *later)) in list(self._unacked.items()):
            if due <= self.now() and self._unacked.pop(envelope, None):
                await self.deliver("events_api", payload, wait=False, again_at=later)

    async def connected(self):
        await until(lambda: self.sockets)

    # What people do.

    def _new_ts(self):
        self._last_ts = max(self._last_ts + 1, round(self.now() * 10**6))
        return f"{self._last_ts // 10**6}.{self._last_ts % 10**6:06}"

    def add_user(self, name, **details):
        user = f"U{next(self._ids)}"
        profile = {"display_name": name, "real_name": name}
        self.users[user] = {
            "id": user,
            "name": user.lower(),
            "team_id": TEAM,
            "profile": profile,
            **details,
        }
        return user

    def dm_channel(self, user):
        self.channels[f"D{user}"] = True
        return f"D{user}"

    def tickets(self, user, channel, source=None):
        ticket = str(next(self._ids))
        self.members[channel].add(user)
        self._triggers[ticket] = (user, self.now())
        self._response_urls[ticket] = (user, channel, self.now(), itertools.count(), source)
        return {"trigger_id": ticket, "response_url": f"http://{self.address}/respond/{ticket}"}

    async def event(self, event, wait=True):
        in_a_channel = event["type"] == "message" and not event["channel"].startswith("D")
        if in_a_channel and "channels:history" not in self.scopes:
            return None
        body = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(self._ids)}"}
        return await self.deliver("events_api", {**body, "event": event}, wait)

    async def command(self, user, channel, text, command="/gab"):
        where = {"team_id": TEAM, "channel_id": channel, "channel_name": channel[1:].lower()}
        where |= {"channel_name": "directmessage"} if channel.startswith("D") else {}
        body = {
            "command": command,
            "text": re.sub(r"&lt;(@\w+\|\w+)&gt;", r"<\1>", html.escape(text, quote=False)),
            "user_id": user,
            **where,
        }
        return await self.deliver("slash_commands", body | self.tickets(user, channel))

    async def say(self, user, channel, text, thread=None, **details):
        """`text` is in Slack's own spelling, with its escapes and wrapped links."""
        event = {
            "type": "message",
            "user": user,
            "channel": channel,
            "text": text,
            "ts": self._new_ts(),
        }
        if thread:
            parent = BOT if thread in self.messages else "USOMEONE"
            event |= {"thread_ts": thread, "parent_user_id": parent}
        self.members[channel].add(user)
        self.said[channel].append(event | details)
        return await self.event(event | details)

    async def edit(self, said, text):
        """`said` is what `say` returned."""
        before = said["event"]
        after = {**before, "text": text, "edited": {"user": before["user"], "ts": self._new_ts()}}
        next(m for m in self.said[before["channel"]] if m["ts"] == before["ts"]).update(after)
        change = {"message": after, "previous_message": before}
        event = {"type": "message", "subtype": "message_changed", "channel": before["channel"]}
        return await self.event({**event, **change, "ts": self._new_ts()})

    async def share_file(self, user, name, data, host=None):
        file = f"F{next(self._ids)}"
        self.files[file] = data
        url = f"http://{host or self.address}/files/{file}"
        files = [
            {"name": name, "size": len(data), "mimetype": "text/csv", "url_private_download": url}
        ]
        event = {"type": "message", "subtype": "file_share", "user": user, "files": files}
        return await self.event({**event, "channel": self.dm_channel(user), "text": ""})

    async def react(self, user, ts, name, added=True, wait=True):
        users = self.messages[ts]["reactions"].setdefault(name, [])
        users.append(user) if added else users.remove(user)
        item = {"type": "message", "channel": self.messages[ts]["channel"], "ts": ts}
        kind = "reaction_added" if added else "reaction_removed"
        return await self.event({"type": kind, "user": user, "reaction": name, "item": item}, wait)

    def _interaction(self, kind, user):
        return {"type": kind, "team": {"id": TEAM}, "user": {"id": user, "username": user.lower()}}

    async def click(self, user, message, value, text="", choice=""):
        (button,) = [one for one in buttons_in(message) if one["value"] == value]
        if message.get("type") in ("modal", "home"):
            body = {"actions": [button], "view": {**message, "id": f"V{user}"}}
            body |= {"trigger_id": self.tickets(user, "")["trigger_id"]}
            return await self.deliver(
                "interactive", body | self._interaction("block_actions", user)
            )
        channel, source = message["channel"], message.get("ephemeral")
        body = {
            "actions": [{**button, "action_ts": f"{self.now():.6f}"}],
            "channel": {"id": channel, "name": channel[1:].lower()},
            "container": {"type": "message", "is_ephemeral": bool(source)},
            "state": _state(message, text, choice),
        }
        body |= self._interaction("block_actions", user) | self.tickets(user, channel, source)
        return await self.deliver("interactive", body)

    async def submit(self, user, view, text, choice=""):
        body = {"view": {**view, "state": _state(view, text, choice)}}
        body |= self._interaction("view_submission", user)
        return await self.deliver(
            "interactive", body | {"trigger_id": self.tickets(user, "")["trigger_id"]}
        )
