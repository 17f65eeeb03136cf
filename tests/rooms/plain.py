"""The real coordinator and database behind a chat that is only a list, in virtual time."""

import copy
from collections import defaultdict

from adapters.terminal.headless import HeadlessChat
from bot.dispatcher import Dispatcher, Resources
from bot.messages.panels import Form, Item, Media, Paragraph, text_of
from bot.messages.text import plain
from bot.ports.chat import BlockedError, ChatError
from bot.ports.events import (
    ChatMessage,
    Command,
    DirectMessage,
    Person,
    Place,
    Press,
    Reaction,
    Upload,
)
from bot.ports.timekeeper import VirtualTimekeeper
from storage.store import SqlStore
from tests.rooms.room import Player, Room, Seen

NOON = 1_768_478_400  # Thursday 15 January 2026


def seen(shown, handle=None):
    if shown is None:
        return None
    if isinstance(shown, Form):
        choices = shown.choice.options if shown.choice else ()
        return Seen(f"{shown.title}\n{plain(shown.text)}", {}, shown, True, shown.value, choices)
    body = (plain(text_of(block)) for block in shown.each(Paragraph, Item, Media))
    text = "\n".join([shown.title, *filter(None, body), plain(shown.status)])
    return Seen(
        text,
        {button.label: button.action for button in shown.buttons},
        handle,
        file=shown.file and shown.file.data,
    )


class UnreliableChat(HeadlessChat):
    def __init__(self):
        super().__init__()
        self.time = None
        self.inboxes = defaultdict(list)
        self.closed_dms = set()
        self.dm_attempts = defaultdict(int)
        self.post_takes = 0
        self.fault = None
        self.answers_posts = True
        self.edits = 0

    async def post(self, place, panel, nonce):
        if self.post_takes:
            await self.time.sleep(self.post_takes)
        if self.fault:
            raise self.fault
        message = await super().post(place, panel, nonce)
        if not self.answers_posts:
            raise ChatError("no answer")
        return message

    async def read_thumbs(self, place, message):
        if self.fault:
            raise self.fault
        return await super().read_thumbs(place, message)

    async def edit(self, place, message, panel):
        if self.fault:
            raise self.fault
        self.edits += 1
        await super().edit(place, message, panel)

    async def whisper(self, person, panel, nonce=""):
        self.dm_attempts[person] += 1
        if person in self.closed_dms:
            raise BlockedError("closed")
        self.inboxes[person].append(seen(panel))
        return ""


def _id_of(picked):
    if isinstance(picked, list):
        return " ".join(map(_id_of, picked))
    return picked.place.channel if isinstance(picked, Room) else getattr(picked, "id", picked)


class PlainPlayer(Player):
    def __init__(self, room, name, moderator):
        super().__init__(room, name, f"id-{name}")
        self.person = Person(self.id, name, moderator)

    async def types(self, line):
        return await self.room.send(Command(self.room.place, self.person, line))

    async def uploads(self, name, data, size=None):
        async def read():
            assert size is None, "A file that is too big must not be fetched"
            return data

        upload = Upload(name, size or len(data), read)
        return await self.room.send(Command(self.room.place, self.person, "packs", upload=upload))

    async def click(self, message, action):
        return await self.room.send(Press(self.room.place, self.person, action))

    async def fills(self, form, text, choice=""):
        if choice in form.choices:
            choice = form.handle.choice.value_for(choice)
        press = Press(self.room.place, self.person, form.handle.action, text, choice)
        return await self.room.send(press)

    async def submits(self, form, **values):
        picked = {name: _id_of(value) for name, value in values.items()}
        values = {field.name: field.value for field in form.handle.fields} | picked
        press = Press(self.room.place, self.person, form.handle.action, values=values)
        return await self.room.send(press)

    async def sets_up(self, **values):
        return await self.submits(await self.types("setup"), **values)

    async def dms(self, text):
        return await self.room.send(DirectMessage(self.person, text))

    async def says(self, text):
        return await self.room.send(ChatMessage(self.room.place, self.person, text))

    async def reacts(self, message, emoji, added=True):
        thumb = {"👍": "+", "👎": "-"}[emoji[0]] + emoji[1:]
        held = self.room.chat.messages[message.handle].thumbs.setdefault(self.id, [])
        held.append(thumb) if added else held.remove(thumb)
        await self.room.send(Reaction(self.room.place, message.handle, self.id, thumb, added))

    async def unreacts(self, message, emoji):
        await self.reacts(message, emoji, added=False)

    def closes_dms(self):
        self.room.chat.closed_dms.add(self.id)

    @property
    def inbox(self):
        return self.room.chat.inboxes[self.id]


class PlainRoom(Room):
    partition = None

    def __init__(self, path):
        self.path, self.chat = path, UnreliableChat()
        self.place = Place("terminal:club", "general", "#general")
        self._bot = {}

    dispatcher = property(lambda self: self._bot["dispatcher"])
    store = property(lambda self: self._bot["store"])
    now = property(lambda self: self.time.now())
    time = property(lambda self: self.chat.time)

    async def boot(self, now=NOON, settled=True):
        self.chat.time = VirtualTimekeeper(now)
        self._bot["store"] = await SqlStore.open(str(self.path))
        self._bot["dispatcher"] = Dispatcher(
            self.chat, Resources(self.store, voice=self.voice), self.time, self.partition
        )
        await self.dispatcher.start()
        if settled:
            await self.time.settle()

    async def kill(self):
        """Nothing is told to save: what is not on disk by now is lost."""
        await self.time.wind_down(0)
        await self.store.close()

    async def restart(self, down_for=0):
        await self.kill()
        await self.boot(self.time.now() + down_for)

    def other_channel(self, name, community=None):
        room = copy.copy(self)
        room.place, room._table = Place(community or self.place.community, name, f"#{name}"), None
        return room

    def person(self, name, moderator=False):
        return PlainPlayer(self, name, moderator)

    async def send(self, event):
        reply = await self.dispatcher.handle(event)
        await self.time.settle()
        return seen(reply)

    async def time_passes(self, seconds):
        await self.time.advance(seconds)

    @property
    def messages(self):
        return [seen(m.panel, m.id) for m in self.chat.messages.values() if m.place == self.place]
