"""A channel on either loopback server, as its players see and use it.

Each way of acting takes `hear`, which is given the words of every private reply to that act.
"""

import itertools
import json

from adapters.slack.render import IN_THREAD
from tests.chaos.evidence import Post
from tests.servers import discord_payloads as payloads
from tests.servers.discord import GENERAL, dms_of

_numbers = itertools.count(1000)


def _words(message):
    return json.dumps(message, ensure_ascii=False)


def _title(message):
    """0.1.0 posted embeds."""
    embedded = "".join(embed.get("title", "") for embed in message.get("embeds", ()))
    return embedded or payloads.text_in(message).partition("\n")[0]


class Channel:
    def __init__(self, server, name):
        self._server, self.id = server, name
        self.stays_in_one_thread = False
        """Whether every press is in the same place, so that a repeated schedule is a clash."""

    @property
    def is_heard(self):
        return bool(self._server.sockets)

    def _listen(self, address, hear):
        self._server.listeners[address] = lambda message: hear(_words(message))
        return address

    @property
    def ever_posted(self):
        return [_words(message) for message in self._server.ever_posted[self.id]]

    def dms_to(self, player):
        return [_words(message) for message in self._server.ever_posted[self._dms_of(player)]]

    def stop_reading_dms(self, player):
        self._server.listeners.pop(self._dms_of(player), None)


class DiscordChannel(Channel):
    platform = "discord"

    def __init__(self, server):
        super().__init__(server, str(next(_numbers)))
        self._where, self._is_announced = payloads.Where("5", self.id), False
        if "5" not in server.guild_details:
            server.furnish(GENERAL)
        server.guild_details["5"]["channels"].append(payloads.text_channel(self._where))

    def newcomer(self):
        return str(next(_numbers))

    def moderator(self):
        return payloads.MODERATOR

    def _dms_of(self, player):
        return dms_of(player).channel

    async def _interact(self, hear, kind, data, player):
        if not self._is_announced:
            self._is_announced = True
            await self._server.dispatch("CHANNEL_CREATE", payloads.text_channel(self._where))
        await self._server.interact(kind, data, player, self._where, lambda m: hear(_words(m)))

    async def command(self, hear, player, name, values):
        await self._interact(hear, payloads.COMMAND, payloads.command(name, values), player)

    async def press(self, hear, player, action):
        await self._interact(hear, payloads.BUTTON, payloads.button(action), player)

    async def submit(self, hear, player, action, text, choice):
        await self._interact(hear, payloads.FORM, payloads.form(action, text, choice), player)

    async def dm(self, hear, player, text):
        self._listen(self._dms_of(player), hear)
        await self._server.say(text, player, dms_of(player))

    async def react(self, player, message, up):
        await self._server.react(message, "👍" if up else "👎", player, self._where)

    def shows(self, text):
        return any(text in _words(m["components"]) for m in self._server.channels[self.id][-12:])

    @property
    def on_show(self):
        return [payloads.text_in(message) for message in self._server.channels[self.id]]

    @property
    def posts(self):
        messages = self._server.channels[self.id]
        return [Post(m["nonce"], _title(m["first"])) for m in messages]


class SlackChannel(Channel):
    """A reply goes to the thread that it was asked in, so each button and form has its own."""

    platform = "slack"

    def __init__(self, server):
        super().__init__(server, f"C{next(_numbers)}")
        server.channels[self.id] = True

    def newcomer(self):
        return self._server.add_user(f"Player{next(_numbers)}")

    def moderator(self):
        return self._server.add_user(f"Player{next(_numbers)}", is_admin=True)

    def _dms_of(self, player):
        return self._server.dm_channel(player)

    def _thread(self, hear):
        number = self.id[1:] if self.stays_in_one_thread else next(_numbers)
        return self._listen(f"1.{number}", hear)

    async def command(self, hear, player, name, values):
        """Commands have no thread, but a party uses only one."""
        self._listen(player, hear)
        await self._server.command(player, self.id, " ".join([name, *values.values()]))

    async def press(self, hear, player, action):
        buttons = [{"type": "button", "action_id": "button0", "value": action}]
        row = {"block_id": IN_THREAD + self._thread(hear), "elements": buttons}
        await self._server.click(player, {"channel": self.id, "blocks": [row]}, action)

    async def submit(self, hear, player, action, text, choice):
        boxes = [{"block_id": "text", "element": {"action_id": "text"}}]
        boxes += [{"block_id": "choice", "element": {"action_id": "choice", "options": []}}]
        origin = json.dumps([action, self.id, self._thread(hear)])
        view = {"type": "modal", "callback_id": "form", "private_metadata": origin, "blocks": boxes}
        await self._server.submit(player, view, text, choice)

    async def dm(self, hear, player, text):
        await self._server.say(player, self._listen(self._dms_of(player), hear), text)

    async def react(self, player, message, up):
        await self._server.react(player, message, "+1" if up else "-1")

    def shows(self, text):
        return any(text in _words(m["blocks"][-1]) for m in self._server.posted[self.id][-12:])

    @property
    def on_show(self):
        return [_words([m["text"], m["blocks"]]) for m in self._server.posted[self.id]]

    @property
    def posts(self):
        firsts = (message["first"] for message in self._server.posted[self.id])
        return [Post(m["blocks"][0]["block_id"], m["text"].partition("\n")[0]) for m in firsts]
