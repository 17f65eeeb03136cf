"""What Slack sends to the bot, turned into events; and the private replies to them."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from adapters.slack import render
from adapters.slack.api import SlackApi
from adapters.slack.chat import SlackChat
from adapters.slack.parsing import thumb, typed, typed_command
from adapters.slack.people import People
from bot.dispatcher import Dispatcher, Partition, Resources
from bot.faults import log
from bot.messages.panels import FORM_MISSED, Form, Panel, Paragraph
from bot.ports.chat import ChatError
from bot.ports.events import (
    ChatMessage,
    Command,
    DirectMessage,
    Event,
    Place,
    Press,
    Reaction,
    Upload,
)
from bot.ports.timekeeper import Timekeeper
from bot.recent import Repeats

Body = Mapping[str, Any]

_SAID_BY_A_PERSON = (None, "file_share", "thread_broadcast", "me_message")


@dataclass(frozen=True, slots=True)
class Sender:
    """Who acted and where, with whatever Slack gave us to answer them."""

    user: str
    place: Place
    response_url: str = ""
    trigger: str = ""

    @property
    def in_dm(self) -> bool:
        return self.place.channel.startswith("D")


class Inbox:
    def __init__(
        self,
        api: SlackApi,
        resources: Resources,
        time: Timekeeper,
        team: str,
        me: str,
    ) -> None:
        self._api, self._me = api, me
        # Guests come with their own team's id, but play in ours.
        self.community = f"slack:{team}"
        self._people = People(api, time, team, me)
        self._chat = SlackChat(api, self._people)
        self._repeats = Repeats()
        # Another workspace's app may share the database.
        partition = Partition(lambda community: community == self.community)
        self.dispatcher = Dispatcher(self._chat, resources, time, partition)

    async def receive(self, body: Body) -> None:
        identity = body.get("event_id") or body.get("trigger_id")
        if identity and self._repeats.is_repeat(identity):
            return
        if "command" in body:
            await self._command(body)
        elif body.get("type") == "block_actions":
            await self._button(body)
        elif body.get("type") == "view_submission":
            await self._form(body)
        elif (event := body.get("event", {})).get("type") == "message":
            await self._message(event)
        elif event.get("type") in ("reaction_added", "reaction_removed"):
            await self._reaction(event)
        elif event.get("type") == "app_uninstalled":
            await self.dispatcher.removed_from(self.community)

    def _place(self, channel: str, thread: str = "", name: str = "") -> Place:
        return Place(self.community, channel, name and f"#{name}", thread)

    async def _command(self, body: Body) -> None:
        place = self._place(body["channel_id"], name=body.get("channel_name", ""))
        person = await self._people.person(body["user_id"], body.get("user_name", ""))
        name = body["command"].removeprefix("/").removeprefix("gab")
        line = f"{name} {typed_command(body.get('text', ''))}"
        sender = Sender(person.id, place, body.get("response_url", ""), body.get("trigger_id", ""))
        await self._handle(Command(place, person, line), sender)

    async def _button(self, body: Body) -> None:
        action, channel = body["actions"][0], body["channel"]
        _, _, thread = action.get("block_id", "").partition(render.IN_THREAD)
        place = self._place(channel["id"], thread, channel.get("name", ""))
        await self._press(body, place, action.get("value", ""))

    async def _form(self, body: Body) -> None:
        action, channel, thread = json.loads(body["view"]["private_metadata"])
        boxes = {name: box[name] for name, box in body["view"]["state"]["values"].items()}
        chosen = boxes.get(render.CHOICE_INPUT, {}).get("selected_option") or {}
        text = boxes[render.TEXT_INPUT].get("value") or ""
        await self._press(body, self._place(channel, thread), action, text, chosen.get("value", ""))

    async def _press(
        self, body: Body, place: Place, action: str, text: str = "", choice: str = ""
    ) -> None:
        person = await self._people.person(body["user"]["id"], body["user"].get("username", ""))
        sender = Sender(person.id, place, body.get("response_url", ""), body.get("trigger_id", ""))
        await self._handle(
            Press(None if sender.in_dm else place, person, action, text, choice), sender
        )

    async def _message(self, event: Body) -> None:
        if event.get("user") == self._me:
            self._chat.saw_own_message(event)
        if event.get("subtype") == "message_changed" and event["channel"].startswith("D"):
            # People mend a story by editing it. A link preview is an edit too, of the same text.
            edited = event.get("message", {})
            if edited.get("text") != event.get("previous_message", {}).get("text"):
                event = {**edited, "channel": event["channel"]}
        if event.get("bot_id") or event.get("subtype") not in _SAID_BY_A_PERSON:
            return
        sender = Sender(event["user"], self._place(event["channel"], event.get("thread_ts", "")))
        raw, mention = event.get("text", "").strip(), f"<@{self._me}>"
        files = [
            file
            for file in event.get("files", ())
            if not file.get("mimetype", "").startswith("image/")
        ]
        if files and (sender.in_dm or raw.startswith(mention)):
            # A slash command cannot carry a file, so a pack comes by DM or with a mention.
            person, file = await self._people.person(sender.user), files[0]
            fetch = partial(self._api.download, file.get("url_private_download", ""))
            upload = Upload(file.get("name", ""), file.get("size", 0), fetch)
            await self._handle(Command(sender.place, person, "packs", upload=upload), sender)
        elif sender.in_dm:
            self._chat.saw_dm(sender.user, event["channel"])
            person = await self._people.person(sender.user)
            await self._handle(DirectMessage(person, typed(raw)), sender)
        elif raw.startswith(mention):
            # Slash commands do not work in threads, or for outside guests. This does.
            person = await self._people.person(sender.user)
            await self._handle(
                Command(sender.place, person, typed_command(raw.removeprefix(mention))), sender
            )
        elif not self.dispatcher.filter_chat(sender.place, sender.user, typed(raw)):
            person = await self._people.person(sender.user)
            await self._handle(ChatMessage(sender.place, person, typed(raw)), sender)

    async def _reaction(self, event: Body) -> None:
        item, user, name = event["item"], event["user"], thumb(event["reaction"])
        place, message = self._place(item.get("channel", "")), item.get("ts", "")
        ours = self.dispatcher.has_a_table_in(place)
        if name and ours and not await self._people.is_bot(user):
            added = event["type"] == "reaction_added"
            await self.dispatcher.handle(Reaction(place, message, user, name, added))

    async def _handle(self, event: Event, sender: Sender) -> None:
        reply = await self.dispatcher.handle(event)
        if isinstance(reply, Form):
            view = render.modal(reply, sender.place.channel, sender.place.thread)
            try:
                await self._api.call("views.open", trigger_id=sender.trigger, view=view)
            except ChatError as error:
                log.warning("slack: a form did not open (%s)", error)
                await self._reply(sender, FORM_MISSED)
        elif reply:
            await self._reply(sender, reply)

    async def _reply(self, sender: Sender, panel: Panel) -> None:
        """Use the first way that works. A DM lasts, so it also gets what must not be lost."""
        if panel.file:
            sent = await _first_that_works([partial(self._chat.send_file, sender.user, panel.file)])
            where = "It is in your DMs." if sent else "I could not send it. Please try again."
            panel = replace(panel.plus(Paragraph(where)), file=None)
        ways: list[Callable[[], Awaitable[None]]] = []
        if sender.response_url:
            content = render.message(panel, sender.place.thread)
            content |= {"thread_ts": sender.place.thread} if sender.place.thread else {}
            ways.append(lambda: self._api.respond(sender.response_url, content))
        if not sender.in_dm:
            ways.append(lambda: self._chat.post_ephemeral(sender.place, sender.user, panel))
        if not await _first_that_works(ways) or panel.only_copy:
            await _first_that_works([lambda: self._chat.whisper(sender.user, panel)])


async def _first_that_works(ways: list[Callable[[], Awaitable[None]]]) -> bool:
    for way in ways:
        try:
            await way()
        except ChatError as error:
            log.warning("slack: a reply was not sent (%s)", error)
        else:
            return True
    return False
