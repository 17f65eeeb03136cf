"""Turning what Slack sends into the bot's events."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from adapters.slack.api import SlackApi
from adapters.slack.chat import SlackChat
from adapters.slack.parsing import (
    direct_message,
    is_by_a_person,
    pack_in,
    thumb,
    typed,
    typed_command,
    typed_in,
)
from adapters.slack.people import People
from adapters.slack.presses import Presses
from adapters.slack.replies import HOME, Ack, Replies, Sender
from bot.dispatcher import Dispatcher, Partition, Resources, looks_like_a_command, opens_a_table
from bot.messages.panels import Panel, Tone
from bot.ports.chat import ChatError
from bot.ports.events import (
    ChatMessage,
    Command,
    Place,
    Reaction,
    Upload,
)
from bot.ports.timekeeper import Timekeeper
from bot.recent import Repeats, Throttle

Body = Mapping[str, Any]

_NO_NEW_MESSAGE = ("message_changed", "message_deleted", "message_replied")
_JOINED = ("channel_join", "group_join")
_TOO_MANY_MENTIONS = Panel(
    text="That is too many mentions at once, so I am passing some over. Wait, or use /gab.",
    tone=Tone.WARN,
)
_NOT_A_CHANNEL = Panel(
    text="I cannot post in a direct message between people. Start the game in a channel.",
    tone=Tone.WARN,
)


def _time(event: Body) -> float | None:
    return float(event["ts"]) if "ts" in event else None


class Inbox:
    def __init__(
        self,
        api: SlackApi,
        resources: Resources,
        time: Timekeeper,
        team: str,
        me: str,
    ) -> None:
        self._api, self._me, self._time = api, me, time
        # Guests come with their own team's id, but play in ours.
        self.community = f"slack:{team}"
        self._people = People(api, time, team, me)
        self._chat = SlackChat(api, self._people, time, self.community, resources.store, me)
        self._replies = Replies(api, self._chat, time)
        self._mentions, self._warnings = Throttle(10, 30), Throttle(1, 60)
        self._repeats, self._uninstalled = Repeats(), False
        # Another workspace's app may share the database.
        partition = Partition(lambda community: community == self.community)
        self.dispatcher = Dispatcher(self._chat, resources, time, partition)
        self._presses = Presses(
            self.dispatcher, self._people, self._chat, self._replies, self._place
        )

    async def receive(self, body: Body, ack: Ack) -> None:
        identity = body.get("event_id") or body.get("trigger_id")
        if identity and self._repeats.is_repeat(identity):
            return
        if "command" in body:
            await self._command(body)
        elif body.get("type") == "block_actions":
            await self._presses.button(body)
        elif body.get("type") == "view_submission":
            await self._presses.modal(body, ack)
        elif (event := body.get("event", {})).get("type") == "message":
            await self._message(event)
        elif event.get("type") in ("reaction_added", "reaction_removed"):
            await self._reaction(event)
        elif event.get("type") == "app_home_opened" and event.get("tab") == "home":
            await self._home_opened(event)
        elif event.get("type") == "member_joined_channel" and event.get("user") == self._me:
            await self.dispatcher.welcome(self._place(event["channel"]))
        elif event.get("type") == "user_change":
            self._people.changed(event["user"])
        elif event.get("type") == "app_uninstalled":
            self._uninstalled = True
            await self.dispatcher.removed_from(self.community)

    async def check_for_reinstall(self) -> None:
        """Cancel the workspace's erasure if the bot's token works again."""
        if self._uninstalled:
            with suppress(ChatError):
                await self._api.call("auth.test")
                self._uninstalled = False
                await self.dispatcher.added_to(self.community)

    async def welcome_where_new(self) -> None:
        """Welcome the channels that invited the bot while it was off."""
        channels = []
        for kind in ("public_channel", "private_channel"):  # Each needs a scope of its own.
            with suppress(ChatError):
                channels += await self._api.every(
                    "users.conversations", "channels", types=kind, exclude_archived=True
                )
        await self.dispatcher.welcome_where_new([self._place(one["id"]) for one in channels])

    def _place(self, channel: str, thread: str = "", name: str = "") -> Place:
        return Place(self.community, channel, name and f"#{name}", thread)

    async def _command(self, body: Body) -> None:
        place = self._place(body["channel_id"], name=body.get("channel_name", ""))
        person = await self._people.person(body["user_id"], body.get("user_name", ""))
        name = body["command"].removeprefix("/").removeprefix("gab")
        line = f"{name} {typed_command(body.get('text', ''))}"
        sender = Sender(person.id, place, body.get("response_url", ""), body.get("trigger_id", ""))
        between_people = place.name == "#directmessage" or place.name.startswith("#mpdm-")
        if between_people and opens_a_table(line) and not await self._is_dm_with_bot(sender):
            await self._replies.send(sender, _NOT_A_CHANNEL)
        else:
            await self._presses.answer(Command(place, person, line), sender)

    async def _home_opened(self, event: Body) -> None:
        await self._chat.dm_channels.note(event["user"], event["channel"])
        sender = Sender(event["user"], self._place(event["channel"]), on_home=True)
        person = await self._people.person(sender.user)
        await self._presses.answer(Command(sender.place, person, HOME), sender)

    async def _is_dm_with_bot(self, sender: Sender) -> bool:
        """Return True if the sender is in their DM with the bot, where they can play alone."""
        with suppress(ChatError):
            return sender.place.channel == await self._chat.dm_channels.of(sender.user)
        return False

    async def _message(self, event: Body) -> None:
        if event.get("user") == self._me and event.get("subtype") in _JOINED:
            # An app made from an older manifest gets no member_joined_channel event.
            await self.dispatcher.welcome(self._place(event["channel"]))
        elif event.get("user") == self._me:
            self._chat.saw_own_message(event)
        elif event.get("subtype") not in _NO_NEW_MESSAGE:
            where = self._place(event["channel"], event.get("thread_ts", ""))
            self.dispatcher.saw_chat(where, event.get("user", ""))
        sent_at, is_edit = _time(event), event.get("subtype") == "message_changed"
        edited_at = event.get("ts", "") if is_edit else ""
        if is_edit:
            # People mend a story or a guess by editing it. A link preview is an edit too.
            edited = event.get("message", {})
            if edited.get("text") != event.get("previous_message", {}).get("text"):
                event = {**edited, "channel": event["channel"]}
        if not is_by_a_person(event):
            return
        sender = Sender(event["user"], self._place(event["channel"], event.get("thread_ts", "")))
        raw, mention = typed_in(event), f"<@{self._me}>"
        under_ours = event.get("parent_user_id") == self._me
        place = self.dispatcher.table_place(sender.place, under_our_message=under_ours)
        mentioned = mention in raw and not sender.in_dm
        if not (sender.in_dm or mentioned):
            if not self.dispatcher.filter_chat(place, sender.user, typed(raw)):
                person = await self._people.person(sender.user)
                await self._presses.answer(ChatMessage(place, person, typed(raw), sent_at), sender)
        elif not mentioned or (not is_edit and await self._may_mention(sender)):
            person = await self._people.person(sender.user)
            line = typed_command(raw.removeprefix(mention))
            if upload := self._pack_in(event, raw):
                # A slash command cannot carry a file, so a pack comes by DM or with a mention.
                await self._presses.answer(
                    Command(sender.place, person, "packs", upload=upload), sender
                )
            elif mentioned and not (raw.startswith(mention) and looks_like_a_command(line)):
                said = typed(raw.replace(mention, " "))
                await self._presses.answer(ChatMessage(place, person, said, sent_at, True), sender)
            elif mentioned:
                # A mention works in threads and for outside guests, where /gab does not.
                place = sender.place if opens_a_table(line) else place
                await self._presses.answer(Command(place, person, line, sent_at=sent_at), sender)
            else:
                await self._chat.dm_channels.note(sender.user, event["channel"])
                await self.dispatcher.answer_dm(direct_message(person, event, edited_at))

    def _pack_in(self, event: Body, text: str) -> Upload | None:
        if file := pack_in(event, text.removeprefix(f"<@{self._me}>")):
            fetch = partial(self._api.download, file.get("url_private_download", ""))
            return Upload(file.get("name", ""), file.get("size", 0), fetch)
        return None

    async def _may_mention(self, sender: Sender) -> bool:
        """Return True unless the sender has mentioned the bot too often lately.

        Each answer costs the workspace a call, so a flood gets one warning and is then ignored.
        """
        if self._mentions.allows(sender.user, now := self._time.now()):
            return True
        if self._warnings.allows(sender.user, now):
            await self._chat.try_to_whisper(sender.user, _TOO_MANY_MENTIONS)
        return False

    async def _reaction(self, event: Body) -> None:
        item, user, name = event["item"], event["user"], thumb(event["reaction"])
        place, message = self._place(item.get("channel", "")), item.get("ts", "")
        ours = self.dispatcher.has_a_table_in(place)
        if name and ours and not await self._people.is_bot(user):
            added = event["type"] == "reaction_added"
            await self.dispatcher.handle(Reaction(place, message, user, name, added))
