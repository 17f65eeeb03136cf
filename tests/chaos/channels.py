"""A channel on either loopback server, as its players see and use it.

Each way of acting returns a function that gives the private reply, once there is one.
"""

import itertools
import json

from tests.chaos.ledger import Post
from tests.servers import discord_payloads as payloads
from tests.servers.discord import dms_of

_numbers = itertools.count(1000)


def _words(message):
    return json.dumps(message, ensure_ascii=False)


def _from_now_on(messages, wanted=lambda message: True):
    before = len(messages())
    return lambda: " ".join(map(_words, filter(wanted, messages()[before:])))


class DiscordChannel:
    platform = "discord"

    def __init__(self, server):
        self._server, self.id = server, str(next(_numbers))
        self._where = payloads.Where("5", self.id)

    @property
    def is_heard(self):
        return bool(self._server.sockets)

    def newcomer(self):
        return str(next(_numbers))

    async def _interact(self, kind, data, player):
        answer = await self._server.interact(kind, data, player, self._where)
        return lambda: _words(answer.result()) if answer.done() else ""

    async def command(self, player, name, values):
        return await self._interact(payloads.COMMAND, payloads.command(name, values), player)

    async def press(self, player, action):
        return await self._interact(payloads.BUTTON, payloads.button(action), player)

    async def submit(self, player, action, text, choice):
        return await self._interact(payloads.FORM, payloads.form(action, text, choice), player)

    async def dm(self, player, text):
        reply = _from_now_on(lambda: self._server.channels[dms_of(player).channel])
        await self._server.say(text, player, dms_of(player))
        return reply

    async def react(self, player, message, up):
        await self._server.react(message, "👍" if up else "👎", player, self._where)

    def shows(self, text):
        return any(text in _words(m["components"]) for m in self._server.channels[self.id][-12:])

    @property
    def posts(self):
        messages = self._server.channels[self.id]
        return [Post(m["nonce"], m["first"]["embeds"][0].get("title", "")) for m in messages]


class SlackChannel:
    platform = "slack"

    def __init__(self, server):
        self._server, self.id = server, f"C{next(_numbers)}"
        server.channels[self.id] = True

    @property
    def is_heard(self):
        return bool(self._server.sockets)

    def newcomer(self):
        return self._server.add_user(f"Player{next(_numbers)}")

    async def _answered_by_ticket(self, player, sending):
        ticket = (await sending)["trigger_id"]
        replies = self._server.private[player]
        return lambda: " ".join(_words(r) for r in replies if r.get("ticket") == ticket)

    async def command(self, player, name, values):
        line = " ".join([name, *values.values()])
        return await self._answered_by_ticket(player, self._server.command(player, self.id, line))

    async def press(self, player, action):
        row = {"block_id": "", "elements": [{"action_id": "button0", "value": action}]}
        message = {"channel": self.id, "blocks": [row]}
        return await self._answered_by_ticket(player, self._server.click(player, message, action))

    async def submit(self, player, action, text, choice):
        boxes = [{"block_id": "text", "element": {"action_id": "text"}}]
        boxes += [{"block_id": "choice", "element": {"action_id": "choice", "options": []}}]
        about = {"type": "modal", "callback_id": "form"}
        view = {**about, "private_metadata": json.dumps([action, self.id, ""]), "blocks": boxes}
        reply = _from_now_on(lambda: self._server.private[player], lambda m: "ticket" not in m)
        await self._server.submit(player, view, text, choice)
        return reply

    async def dm(self, player, text):
        channel = self._server.dm_channel(player)
        reply = _from_now_on(lambda: self._server.posted[channel])
        await self._server.say(player, channel, text)
        return reply

    async def react(self, player, message, up):
        await self._server.react(player, message, "+1" if up else "-1")

    def shows(self, text):
        return any(text in _words(m["blocks"][-1]) for m in self._server.posted[self.id][-12:])

    @property
    def posts(self):
        messages = self._server.posted[self.id]
        firsts = (message["first"] for message in messages)
        return [Post(m["blocks"][0]["block_id"], m["text"].partition("\n")[0]) for m in firsts]
