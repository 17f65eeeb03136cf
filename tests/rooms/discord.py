"""The real Discord adapter and discord.py, against simcord's Discord."""

import copy
import re
from contextlib import asynccontextmanager

import discord
import simcord

from adapters.discord.client import GabfestClient
from bot.dispatcher import Resources
from bot.features.catalogue import COMMANDS
from bot.ports.events import Place
from storage.store import SqlStore
from tests.rooms.room import Player, Room, Seen
from tests.servers.discord_payloads import parts_of

_is_parked = simcord.env._callback_is_parked


def _leaves_timers_alone(state, record, deadline):
    """simcord sits out any timer under five seconds in real time, and a reveal is made of them."""
    is_ours = record.when is not None and ("Alarm" in record.label or "Agenda" in record.label)
    return _is_parked(state, record, state.loop.time() if is_ours else deadline)


simcord.env._callback_is_parked = _leaves_timers_alone


def unescaped(markdown):
    return re.sub(
        r"\\(.)|\*\*|^(?:-#|###?) ", lambda found: found[1] or "", markdown or "", flags=re.M
    )


def _leaves(components):
    return parts_of([part if isinstance(part, dict) else part.to_dict() for part in components])


def seen(message):
    if message is None:
        return None
    parts = list(_leaves(message.components))
    texts = [message.content, *(part.get("content") for part in parts)]
    text = "\n".join(map(unescaped, filter(None, texts)))
    buttons = {o["label"]: o["value"] for part in parts for o in part.get("options", ())}
    buttons |= {part["label"]: part["custom_id"] for part in parts if "label" in part}
    return Seen(text, buttons, message)


def _answer(result):
    assert result.acknowledged
    if result.modal:
        parts = list(_leaves(result.modal["components"]))
        text = "\n".join([result.modal["title"], *(unescaped(p.get("content")) for p in parts)])
        value = next((p["value"] for p in parts if p.get("value")), "")
        choices = {o["label"]: o["value"] for p in parts for o in p.get("options", ())}
        return Seen(text, {}, result, True, value, tuple(choices), values=choices)
    messages = result.followups or [result.response]
    message = messages[-1]
    assert message is None or message.ephemeral or result.deferred
    return seen(message if message and message.ephemeral else None)


def _handle_of(picked):
    return picked.channel if isinstance(picked, Room) else getattr(picked, "actor", picked)


class DiscordPlayer(Player):
    def __init__(self, room, actor, name):
        super().__init__(room, name, str(actor.id))
        self.actor = actor

    async def types(self, line):
        """Fills in the command's boxes, as Discord makes a person do."""
        name, *words = line.split()
        boxes = [parameter.name for parameter in COMMANDS[name].parameters if not parameter.file]
        if COMMANDS[name].reads_its_own and words:
            words, boxes = [], {boxes[0]: " ".join(words)}
            return _answer(await self.actor.slash(self.room.channel, f"gab {name}", **boxes))
        values = dict(zip(boxes, (word for word in words if "=" not in word), strict=False))
        if options := " ".join(word for word in words if "=" in word):
            values["options"] = options
        values = {key: int(value) if value.isdigit() else value for key, value in values.items()}
        return _answer(await self.actor.slash(self.room.channel, f"gab {name}", **values))

    @property
    def private_messages(self):
        return [seen(m) for m in self.room.channel.history(viewer=self.actor) if m.flags.ephemeral]

    async def uploads(self, name, data):
        return _answer(await self.actor.slash(self.room.channel, "gab packs", file=(name, data)))

    async def downloads(self, reply):
        (attachment,) = reply.handle.attachments
        return self.room.env.backend.cdn.get(
            attachment["url"] if isinstance(attachment, dict) else attachment.url
        )

    def _actor_for(self, message):
        channel = getattr(message, "channel_id", None) or message.channel.id
        in_dm = self.room.env.backend.get_channel(channel).guild_id is None
        return self.actor.user if in_dm else self.actor

    async def click(self, message, action):
        self._last = self._actor_for(message.handle)
        for part in _leaves(message.handle.components):
            if action in [option["value"] for option in part.get("options", ())]:
                self.taps += 2
                return _answer(
                    await self._last.select(message.handle, [action], custom_id=part["custom_id"])
                )
        self.taps += 1
        return _answer(await self._last.click(message.handle, custom_id=action))

    async def fills(self, form, text, choice=""):
        values = {"text": text, **({"choice": [form.values[choice]]} if choice else {})}
        return _answer(await self._last.submit_modal(form.handle, values))

    async def submits(self, form, **values):
        """Fill in some of a form's fields with text, players, rooms or roles."""
        filled = {
            part["custom_id"]: part["value"]
            for part in _leaves(form.handle.modal["components"])
            if part.get("value")
        }
        for name, value in values.items():
            picked = value if isinstance(value, list) else [value]
            filled[name] = value if isinstance(value, str) else [*map(_handle_of, picked)]
            self.taps += 0 if isinstance(value, str) else 1 + len(picked)
        self.taps += 1
        return _answer(await self.actor.submit_modal(form.handle, filled))

    async def sets_up(self, role=None, **values):
        form = await self.types("setup")
        picked = {"channel": [self.room.channel], **({"role": [role]} if role else {})}
        return _answer(await self.actor.submit_modal(form.handle, {**values, **picked}))

    async def _with_dm_reply(self, sending):
        before = len(self.inbox)
        await sending
        return self.inbox[-1] if len(self.inbox) > before else None

    async def dms(self, text):
        return await self._with_dm_reply(self.actor.send_dm(text))

    async def dms_unheard(self, text):
        """Send a DM while the bot is down."""
        return await self.actor.send_dm(text)

    async def says(self, text):
        return await self._with_dm_reply(self.actor.send(self.room.channel, text))

    async def reacts(self, message, emoji):
        await self.actor.react(message.handle, emoji)

    async def unreacts(self, message, emoji):
        await self.actor.unreact(message.handle, emoji)

    async def leaves_the_community(self):
        self.room.guild.remove_member(self.actor)

    async def comes_back(self):
        self.actor = self.room.guild.add_member(self.actor.user, nick=self.name)

    @property
    def mention(self):
        return self.actor.mention

    def closes_dms(self):
        path = f"/channels/{self.actor.user.dm_channel.id}/messages"
        self.room.env.inject_error("POST", path, status=403, code=50007, times=None)

    @property
    def inbox(self):
        return [seen(m) for m in self.actor.user.dm_channel.history() if m.author.bot]


class DiscordRoom(Room):
    def __init__(self, env, store, read_chat):
        self.env, self.store, self.read_chat = env, store, read_chat
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self._actors = {}

    dispatcher = property(lambda self: self.env.bot.dispatcher)
    now = property(lambda self: self.env.now().timestamp())
    place = property(lambda self: Place(f"discord:{self.guild.id}", str(self.channel.id)))

    def fails_to_send(self, times=None):
        """Answer the next posts and edits with a 503."""
        self.env.inject_error("POST", "/channels/*/messages", status=503, times=times)
        self.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=times)

    def refuses_edits(self):
        self.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)

    def recovers(self):
        self.env.backend.faults.clear()

    def message_with_id(self, message):
        return next(seen(one) for one in self.channel.history() if str(one.id) == message)

    def other_channel(self, name):
        room = copy.copy(self)
        room.channel, room._table = self.guild.create_text_channel(name), None
        return room

    def person(self, name, moderator=False):
        if name not in self._actors:
            rights = discord.Permissions(manage_messages=True)
            roles = [self.guild.create_role("Mods", permissions=rights)] if moderator else []
            user = self.env.create_user(f"user{len(self._actors)}")
            self._actors[name] = self.guild.add_member(user, nick=name, roles=roles)
        return DiscordPlayer(self, self._actors[name], name)

    async def time_passes(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0, meanwhile=None):
        """While it is down, a client that does nothing holds the bot's place."""
        if down_for or meanwhile:
            await self.env.restart_bot(discord.Client(intents=discord.Intents.none()))
            if meanwhile:
                await meanwhile()
            await self.env.advance_time(down_for)
        await self.env.restart_bot(
            GabfestClient(Resources(self.store, voice=self.voice), read_chat=self.read_chat)
        )

    @property
    def messages(self):
        return [seen(m) for m in self.channel.history() if m.author.id == self.env.bot.user.id]


@asynccontextmanager
async def discord_room(path, read_chat=False):
    store = await SqlStore.open(str(path))
    # No privileged intent is approved unless the test opts in.
    approved = discord.Intents(message_content=read_chat)
    env = simcord.Env(
        GabfestClient(Resources(store), read_chat=read_chat),
        approved_intents=approved,
        settle_timeout=60,  # Finding a language reads six dictionaries, which is slow when busy.
    )
    await env.start()
    try:
        yield DiscordRoom(env, store, read_chat)
    finally:
        await env.shutdown()
        await store.close()
    env.raise_errors()
