"""Each adapter on its loopback server, with the documented limits and 100 ms a call."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress

from adapters.discord.client import GabfestClient
from adapters.discord.service import use_addresses
from adapters.slack.render import IN_THREAD
from adapters.slack.service import SlackService
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from tests.servers import discord_payloads as payloads
from tests.servers.discord import TOKEN, LimitedDiscord
from tests.servers.loopback import Weather, until
from tests.servers.slack import APP_TOKEN, BOT_TOKEN, TEAM, LoopbackSlack
from tests.servers.slack_rules import buttons_in

PATIENCE = 30
_numbers = itertools.count(1000)


class Latency(Weather):
    async def delay(self):
        """Each way."""
        await asyncio.sleep(0.05)


class Discord:
    """Each way of acting returns the private reply or the form, or None if none came."""

    def __init__(self, server, dispatcher):
        self.server, self.dispatcher = server, dispatcher

    @classmethod
    @asynccontextmanager
    async def running(cls, resources):
        async with LimitedDiscord() as server:
            server.weather, settings = Latency(), server.environment
            use_addresses(*(settings[f"GABFEST_DISCORD__{one}_URL"] for one in ("API", "GATEWAY")))
            # Its heartbeat is on a thread, in real time.
            async with GabfestClient(
                resources, Timekeeper(time.time), heartbeat_timeout=1e6
            ) as bot:
                serving = asyncio.create_task(bot.start(TOKEN))
                await until(bot.is_ready, every=0.1)
                yield cls(server, bot.dispatcher)
                await bot.dispatcher.stop()
                await bot.time.wind_down(0)
            await serving

    def channel(self):
        return Place("discord:5", str(next(_numbers)))

    def newcomer(self):
        return str(next(_numbers))

    async def _ask(self, kind, data, player, place):
        answer = await self.server.interact(kind, data, player, payloads.Where("5", place.channel))
        with suppress(TimeoutError):
            return await asyncio.wait_for(answer, PATIENCE)

    async def command(self, player, place, name, **values):
        return await self._ask(payloads.COMMAND, payloads.command(name, values), player, place)

    async def press(self, player, place, action, on=None):
        return await self._ask(payloads.BUTTON, payloads.button(action), player, place)

    async def submit(self, player, place, form, text):
        return await self._ask(payloads.FORM, payloads.form(form["custom_id"], text), player, place)

    def is_a_form(self, reply):
        return "custom_id" in reply

    def calls(self, place):
        """Each call's time, whether it adds a thumb, and what it sent."""
        return [
            (at, method == "PUT", json.dumps(body) if isinstance(body, dict) else "")
            for at, method, path, body in self.server.log
            if place is None or place.channel in path
        ]


class _Inbox(list):
    heard = None

    def append(self, message):
        super().append(message)
        if self.heard and not self.heard.done():
            self.heard.set_result(message)


class Slack:
    def __init__(self, server, dispatcher):
        self.server, self.dispatcher = server, dispatcher

    @classmethod
    @asynccontextmanager
    async def running(cls, resources):
        async with LoopbackSlack(time.time) as server:
            server.weather, server.private = Latency(), defaultdict(_Inbox)
            server.insists_on_acks, url = False, server.environment["GABFEST_SLACK__API_URL"]
            bot = SlackService(
                resources, BOT_TOKEN, APP_TOKEN, api_url=url, time=Timekeeper(time.time)
            )
            serving = asyncio.create_task(bot.serve())
            await until(
                lambda: server.sockets and bot.inbox.dispatcher.coordinator.is_connected, every=0.1
            )
            yield cls(server, bot.inbox.dispatcher)
            serving.cancel()
            await bot.close()

    def channel(self):
        self.server.channels[channel := f"C{next(_numbers)}"] = True
        return Place(f"slack:{TEAM}", channel)

    def newcomer(self):
        return self.server.add_user(f"Player{next(_numbers)}")

    async def _ask(self, player, doing):
        heard = self.server.private[player].heard = asyncio.get_running_loop().create_future()
        await doing
        with suppress(TimeoutError):
            return await asyncio.wait_for(heard, PATIENCE)

    async def command(self, player, place, name, **values):
        line = " ".join([name, *values.values()])
        return await self._ask(player, self.server.command(player, place.channel, line))

    async def press(self, player, place, action, on=None):
        """`on` is the private reply that has the button, if it is not in the channel."""
        button = {"type": "button", "action_id": "button0", "value": action}
        row = {"block_id": IN_THREAD, "elements": [button]}
        message = on or {"channel": place.channel, "blocks": [row]}
        return await self._ask(player, self.server.click(player, message, action))

    async def submit(self, player, place, form, text):
        if form.get("type") == "modal":
            return await self._ask(player, self.server.submit(player, form, text))
        *_, send = buttons_in(form)
        return await self._ask(player, self.server.click(player, form, send["value"], text))

    def is_a_form(self, reply):
        return any(block["type"] == "input" for block in reply["blocks"])

    def calls(self, place):
        return [
            (at, method == "reactions.add", json.dumps(args.get("blocks", "")))
            for method, args, at in self.server.calls
            if place is None or args.get("channel") == place.channel
        ]
