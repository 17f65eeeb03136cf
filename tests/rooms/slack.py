"""The real Slack adapter and Bolt, over real sockets to the loopback Slack, in virtual time."""

import asyncio
import copy
import html
from contextlib import asynccontextmanager

from adapters.slack.service import SlackService
from bot.dispatcher import Resources
from bot.ports.events import Place
from bot.ports.timekeeper import VirtualTimekeeper
from storage.store import SqlStore
from tests.rooms.plain import NOON
from tests.rooms.room import Player, Room, Seen
from tests.servers.loopback import until
from tests.servers.slack import APP_TOKEN, BOT_TOKEN, TEAM, LoopbackSlack
from tests.servers.slack_rules import buttons_in, text_objects


def _words(text):
    return (
        html.unescape(text["text"].replace("*", "")) if text["type"] == "mrkdwn" else text["text"]
    )


def seen(message):
    readable = [
        {**block, "accessory": None}
        for block in message["blocks"]
        if block["type"] not in ("actions", "input")
    ]
    texts = map(_words, text_objects([message.get("title"), readable]))
    text = "\n".join([*texts, *message.get("errors", {}).values()])
    buttons = {button["text"]["text"]: button["value"] for button in buttons_in(message)}
    boxes = [block["element"] for block in message["blocks"] if block["type"] == "input"]
    if not (boxes or message.get("type") == "modal"):
        return Seen(text, buttons, dict(message))
    choices = {o["text"]["text"]: o["value"] for box in boxes for o in box.get("options", ())}
    typed = (
        box["text"]["value"]
        for box in message.get("state", {}).get("values", {}).values()
        if "text" in box
    )
    draft = next(typed, boxes[-1].get("initial_value", "") if boxes else "")
    return Seen(text, buttons, message, True, draft, tuple(choices), values=choices)


def _emoji_name(emoji):
    tone = f"::skin-tone-{ord(emoji[1]) - 0x1F3FB + 2}" if emoji[1:] else ""
    return {"👍": "+1", "👎": "-1"}[emoji[0]] + tone


def _id_of(picked):
    if isinstance(picked, list):
        return [*map(_id_of, picked)]
    return picked.channel if isinstance(picked, Room) else getattr(picked, "id", picked)


class SlackPlayer(Player):
    @property
    def slack(self):
        return self.room.slack

    async def does(self, action):
        """Returns the first private answer, in the channel or by DM."""
        private, dms = len(self.slack.private[self.id]), len(self.inbox)
        await action
        await self.room.settle()
        answers = [*map(seen, self.slack.private[self.id][private:]), *self.inbox[dms:]]
        return next(iter(answers), None)

    async def types(self, line):
        return await self.does(self.slack.command(self.id, self.room.channel, line))

    async def click(self, message, action):
        self.taps += 1
        return await self.does(self.slack.click(self.id, message.handle, action))

    async def fills(self, form, text, choice=""):
        typed = text, choice and form.values[choice]
        if form.handle.get("type") != "modal":  # It came as a message.
            *_, send = form.buttons.values()
            return await self.does(self.slack.click(self.id, form.handle, send, *typed))
        return await self.does(self.slack.submit(self.id, form.handle, *typed))

    async def submits(self, form, **values):
        """Fill in a form's fields with text, players or rooms. The rest stay as they were."""
        self.taps += 1 + 2 * sum(not isinstance(value, str) for value in values.values())
        picked = {name: _id_of(value) for name, value in values.items()}
        return await self.does(self.slack.submit(self.id, form.handle, picked))

    async def leaves_the_community(self, deleted=True):
        self.slack.users[self.id]["deleted"] = deleted
        await self.does(
            self.slack.event({"type": "user_change", "user": self.slack.users[self.id]})
        )

    async def comes_back(self):
        await self.leaves_the_community(deleted=False)

    async def sets_up(self, **values):
        return await self.does(
            self.slack.submit(self.id, (await self.types("setup")).handle, values)
        )

    async def opens_home(self):
        opened = {"type": "app_home_opened", "tab": "home", "user": self.id}
        return await self.does(
            self.slack.event({**opened, "channel": self.slack.dm_channel(self.id)})
        )

    @property
    def private_messages(self):
        return list(map(seen, self.slack.ephemerals[self.id].values()))

    async def dms(self, text):
        channel = self.slack.dm_channel(self.id)
        return await self.does(self.slack.say(self.id, channel, html.escape(text, quote=False)))

    async def dms_unheard(self, text, **details):
        """Send a DM while the bot is down."""
        return await self.slack.say(self.id, self.slack.dm_channel(self.id), text, **details)

    async def says(self, text, escape=True):
        text = html.escape(text, quote=False) if escape else text
        return await self.does(self.slack.say(self.id, self.room.channel, text, self.room.thread))

    async def reacts(self, message, emoji, added=True):
        await self.does(self.slack.react(self.id, message.handle["ts"], _emoji_name(emoji), added))

    async def unreacts(self, message, emoji):
        await self.reacts(message, emoji, added=False)

    async def uploads(self, name, data):
        return await self.does(self.slack.share_file(self.id, name, data))

    async def downloads(self, reply):
        return self.slack.shared[f"D{self.id}"][-1]

    @property
    def mention(self):
        return f"<@{self.id}|handle>"

    def closes_dms(self):
        self.slack.closed_dms.add(self.id)

    @property
    def inbox(self):
        return [seen(m) for m in self.slack.messages.values() if m["channel"] == f"D{self.id}"]


class SlackRoom(Room):
    def __init__(self, store):
        self.store, self.channel, self.thread = store, "CGENERAL", None
        self.slack = LoopbackSlack(lambda: self.now)
        self.waits_for_budgets = True
        """Let time pass after each action, until the bot has sent all that it wants to."""
        self._bot, self._users = {}, {}

    service = property(lambda self: self._bot["service"])
    time = property(lambda self: self.service.time)
    now = property(lambda self: self.time.now())
    dispatcher = property(lambda self: self.service.inbox.dispatcher)
    place = property(lambda self: Place(f"slack:{TEAM}", self.channel, thread=self.thread or ""))

    async def boot(self, now=NOON):
        url, time = self.slack.environment["GABFEST_SLACK__API_URL"], VirtualTimekeeper(now)
        self._bot["service"] = SlackService(
            Resources(self.store, voice=self.voice), BOT_TOKEN, APP_TOKEN, api_url=url, time=time
        )
        self._bot["task"] = asyncio.create_task(self.service.serve())
        await self.back_online()

    async def back_online(self):
        await self.slack.connected()
        await until(lambda: self.dispatcher.coordinator.is_connected)
        await self.settle()

    async def stop(self):
        self._bot["task"].cancel()
        await self.time.wind_down(0)
        await self.service.close()
        await until(lambda: not self.slack.sockets)

    async def restart(self, down_for=0, meanwhile=None):
        await self.stop()
        if meanwhile:
            await meanwhile()
        await self.boot(self.now + down_for)

    async def settle(self):
        give_up = self.now + 90
        while True:
            await self.time.settle()
            asleep = self.time.busy or self.service.handling._tasks & self.time._asleep
            if asleep and self.waits_for_budgets and self.now < give_up:
                await self.time.step()
            elif self.service.handling.busy and (self.waits_for_budgets or not self.time.busy):
                await asyncio.sleep(0.001)
            else:
                return await self.service.handling.quiet(0.05)

    async def time_passes(self, seconds):
        await self.time.advance(seconds)
        await self.settle()

    def fails_to_send(self, times=10_000):
        """Answer the next posts and edits with a 503."""
        for method in ("chat.postMessage", "chat.update"):
            self.slack.faults[method] = [503] * times

    def refuses_edits(self):
        self.slack.faults["chat.update"] = ["not_in_channel"] * 10_000

    def recovers(self):
        self.slack.faults.clear()

    def message_with_id(self, message):
        return seen(self.slack.messages[message])

    def other_channel(self, name, thread=None):
        room = copy.copy(self)
        room.channel, room.thread, room._table = f"C{name.upper()}", thread, None
        self.slack.channels.setdefault(room.channel, True)
        return room

    def person(self, name, moderator=False, **details):
        if name not in self._users:
            self._users[name] = self.slack.add_user(name, is_admin=moderator, **details)
        return SlackPlayer(self, name, self._users[name])

    @property
    def messages(self):
        here = (self.channel, self.thread)
        return [
            seen(m)
            for m in self.slack.messages.values()
            if (m["channel"], m.get("thread_ts")) == here
        ]


@asynccontextmanager
async def slack_room(path):
    store = await SqlStore.open(str(path))
    room = SlackRoom(store)
    async with room.slack:
        await room.boot()
        room.slack.channels[room.channel] = True  # Only now, so that no welcome is posted there.
        try:
            yield room
        finally:
            await room.stop()
            await store.close()
    malformed = {"invalid_blocks", "no_text", "msg_too_long", "unknown_method"}
    assert not [refusal for refusal in room.slack.refusals if refusal[1] in malformed]
    assert not room.slack.pings
