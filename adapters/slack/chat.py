"""The calls that the bot makes to Slack."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from adapters.shared.dm_channels import DmChannels
from adapters.shared.drawing import drawn
from adapters.shared.service import GRACE, MOST_DMS_READ_BACK
from adapters.slack import render
from adapters.slack.api import READING_DMS, SlackApi
from adapters.slack.errors import INVITE_ME, RateLimitedError
from adapters.slack.parsing import direct_message, is_a_dm, is_by_a_person, pack_in, thumb, typed_in
from adapters.slack.people import People
from adapters.slack.pictures import PostedPictures, Uploads
from adapters.slack.readers import Readers
from bot.messages.panels import File, Panel
from bot.ports.chat import ChannelLostError, Chat, ChatError, RefusedError
from bot.ports.events import DOWN, UP, DirectMessage, Person, Place
from bot.ports.store import Store
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_LULL_POLL_SECONDS = 5
_LINK = re.compile(r"https://[\w.-]+\.slack\.com/archives/(\w+)/p(\d+)(\d{6})\b")
_EMOJI = {UP: "+1", DOWN: "-1"}
_NO_PREVIEWS = {"unfurl_links": False, "unfurl_media": False}


class SlackChat(Chat):
    platform = "slack"
    default_preset = "work"
    drops_reactions = True
    deletes = True
    grace = GRACE
    how_to_upload = "sends me a file by DM"
    who_moderates = "the workspace's admins and owners"

    def __init__(
        self,
        api: SlackApi,
        people: People,
        time: Timekeeper,
        community: str,
        store: Store,
        me: str,
    ) -> None:
        self._api, self._people, self._time, self._community = api, people, time, community
        self.uploads, self._readers = Uploads(api, time), Readers(api, people, time)
        self.dm_channels = DmChannels(store.people, self.platform, me, self._open_dm)
        self._arrived: Recent[str] = Recent()
        self._pictures = PostedPictures(api, time, self.uploads, store.pictures)

    def saw_own_message(self, event: Mapping[str, Any]) -> None:
        """Record that one of the bot's own messages has arrived, under its nonce.

        Slack has no nonces, so ours goes in a block's id, where an echo or a look-up shows it.
        """
        if blocks := event.get("blocks"):
            nonce = blocks[0].get("block_id", "").partition(render.IN_THREAD)[0]
            self._arrived[nonce] = event["ts"]

    async def find(self, place: Place, panel: Panel, nonce: str, since: float) -> list[str]:
        """Return the id of the message that was posted with this nonce, if it can be found.

        Slack all but closes history to some apps. A refusal counts as not found, because a double
        post is better than a stuck game.
        """
        if nonce not in self._arrived:
            with suppress(RefusedError, RateLimitedError):
                for message in await self._api.recent_messages(place.channel, place.thread):
                    self.saw_own_message(message)
        return [self._arrived[nonce]] if nonce in self._arrived else []

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        """Post a panel's text at once, and edit its picture in when Slack has processed it."""
        message = await self._send(place, render.message(panel, place.thread), nonce)
        self._pictures.add_when_ready(place, message, panel)
        return message

    async def _send(self, place: Place, content: render.Json, nonce: str) -> str:
        if nonce:
            first = content["blocks"][0]
            is_pressable = render.IN_THREAD in first.get("block_id", "")
            first["block_id"] = nonce + (render.IN_THREAD + place.thread if is_pressable else "")
        where = {"channel": place.channel, "thread_ts": place.thread or None}
        sent = await self._api.call("chat.postMessage", **where, **content, **_NO_PREVIEWS)
        return str(sent["ts"])

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        await self._pictures.edit(place, message, panel)

    async def delete_pictures(self, place: Place, message: str) -> None:
        await self._pictures.delete(place, message)

    async def why_not_postable(self, place: Place) -> str:
        try:
            about = await self._api.call("conversations.info", channel=place.channel)
        except ChatError as error:
            return str(error) if isinstance(error, ChannelLostError) else ""
        return "" if about["channel"].get("is_member", True) else INVITE_ME

    async def delete(self, place: Place, message: str) -> None:
        await self._api.call("chat.delete", channel=place.channel, ts=message)

    async def open_thread(self, place: Place, card: Panel, nonce: str) -> tuple[Place, str] | None:
        if place.thread:
            return None
        message = await self.post(place, card, nonce)
        return replace(place, thread=message), message

    def has_edits_to_spare(self) -> bool:
        return self._api.has_room("chat.update") and self._api.has_room("chat.delete")

    async def wait_for_a_lull(self, person: str, is_wanted: Callable[[], bool]) -> None:
        """Wait until the person's DM channel is known, or there are calls to spare to open it.

        Half of the calls that open a DM are kept for replies that can be sent in no other way.
        """
        while is_wanted() and not (
            await self.dm_channels.known(person) or self._api.has_plenty("conversations.open")
        ):
            await self._time.sleep(_LULL_POLL_SECONDS)

    async def _open_dm(self, person: str) -> str:
        return str((await self._api.call("conversations.open", users=person))["channel"]["id"])

    async def whisper(self, person: str, panel: Panel, nonce: str = "") -> str:
        place = Place(self._community, await self.dm_channels.of(person))
        return await self._send(place, drawn(render.message, panel), nonce)

    async def dm_channel(self, person: str) -> str:
        return await self.dm_channels.of(person)

    async def is_open(self, place: Place) -> bool:
        return await self._readers.is_open(place.channel)

    async def has_only_members(self, place: Place) -> bool:
        return await self._readers.has_only_members(place.channel)

    async def can_read(self, place: Place, person: str) -> bool | None:
        return await self._readers.can_read(place.channel, person)

    async def is_shut_out(self, place: Place, person: str) -> bool:
        return await self._readers.is_shut_out(place.channel, person)

    async def find_member(self, community: str, person: str) -> Person | None:
        return await self._people.find_member(person)

    async def admins(self, community: str) -> list[str]:
        return await self._people.admins()

    async def why_not_pingable(self, place: Place, role: str) -> str:
        if role != render.NOT_A_GROUP:
            return ""
        return "I can ping one user group, @here or @channel. Type @ and pick it from the list."

    async def read_dms(self, person: str, since: float) -> list[DirectMessage]:
        channel = await self.dm_channels.of(person)
        # A reply in a thread is not in the history, and its parent can be older than `since`.
        found = await self._read_dm_page("conversations.history", channel=channel)
        for parent in [one for one in found if float(one.get("latest_reply", 0)) > since]:
            found += await self._read_dm_page(
                "conversations.replies", channel=channel, ts=parent["ts"]
            )
        theirs = [
            {**one, "channel": channel}
            for one in found
            if float(one["ts"]) > since and is_by_a_person(one) and not pack_in(one, typed_in(one))
        ]
        sender = await self._people.person(person) if theirs else Person(person)
        return [direct_message(sender, message) for message in theirs]

    async def _read_dm_page(self, method: str, **where: str) -> list[Mapping[str, Any]]:
        await self._api.wait_for_turn(READING_DMS)
        return list((await self._api.call(method, limit=MOST_DMS_READ_BACK, **where))["messages"])

    async def dm_place(self, person: str) -> Place | None:
        with suppress(ChatError):
            return Place(self._community, await self.dm_channels.of(person))
        return None

    def is_a_dm(self, place: Place) -> bool:
        return is_a_dm(place)

    async def name_of(self, person: str) -> str:
        return (await self._people.person(person)).name

    def message_in(self, link: str, place: Place) -> str | None:
        found = _LINK.match(link)
        return f"{found[2]}.{found[3]}" if found and found[1] == place.channel else None

    async def send_file(self, person: str, file: File) -> None:
        await self._api.upload(file.name, file.data, await self.dm_channels.of(person))

    async def post_ephemeral(self, place: Place, person: str, panel: Panel) -> None:
        """Post a message in the channel that only this person sees."""
        where = {"channel": place.channel, "thread_ts": place.thread or None, "user": person}
        content = drawn(lambda one: render.message(one, place.thread), panel)
        await self._api.call("chat.postEphemeral", **where, **content)

    async def offer_thumbs(self, place: Place, message: str, thumbs: Sequence[str]) -> None:
        for way in thumbs:
            with suppress(RefusedError):  # It may be there from before a restart.
                await self._api.call(
                    "reactions.add", channel=place.channel, timestamp=message, name=_EMOJI[way]
                )

    async def read_thumbs(self, place: Place, message: str) -> dict[str, list[str]]:
        found = await self._api.call(
            "reactions.get", channel=place.channel, timestamp=message, full=True
        )
        held: dict[str, list[str]] = {}
        for reaction in found["message"].get("reactions", ()):
            if name := thumb(reaction["name"]):
                for user in reaction["users"]:
                    if not await self._people.is_bot(user):
                        held.setdefault(user, []).append(name)
        return held
