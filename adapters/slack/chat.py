"""What the bot sends to Slack."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from adapters.pictures.draw import Pictures
from adapters.shared.drawing import drawn
from adapters.shared.service import GRACE
from adapters.slack import render
from adapters.slack.api import SlackApi
from adapters.slack.errors import RateLimitedError
from adapters.slack.parsing import is_a_dm, thumb
from adapters.slack.people import People
from bot.faults import log
from bot.messages.panels import File, Panel
from bot.ports.chat import Chat, ChatError, MalformedError, RefusedError
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

T = TypeVar("T")

_OPEN_FOR = 60
"""Seconds for which an answer about a channel is believed."""
_LULL = 5
_FILE_SETTLES = 1
"""Seconds after its upload for which a picture may be refused."""
_LINK = re.compile(r"https://[\w.-]+\.slack\.com/archives/(\w+)/p(\d+)(\d{6})\b")
_NO_PREVIEWS = {"unfurl_links": False, "unfurl_media": False}


class SlackChat(Chat):
    platform = "slack"
    default_preset = "work"
    drops_reactions = True
    deletes = True
    grace = GRACE
    how_to_upload = "sends me a file by DM"

    def __init__(self, api: SlackApi, people: People, time: Timekeeper, community: str) -> None:
        self._api, self._people, self._time = api, people, time
        self._community, self._pictures = community, Pictures()
        self._open: Recent[tuple[bool, float]] = Recent()
        self._dms: Recent[str] = Recent()
        self._arrived: Recent[str] = Recent()

    def saw_own_message(self, event: Mapping[str, Any]) -> None:
        """Slack has no nonce, so ours goes in a block's id, where an echo or a look-up shows it."""
        if blocks := event.get("blocks"):
            self._arrived[blocks[0].get("block_id", "").partition(render.IN_THREAD)[0]] = event[
                "ts"
            ]

    def saw_dm(self, person: str, channel: str) -> None:
        self._dms[person] = channel

    async def find(self, place: Place, panel: Panel, nonce: str, since: float) -> list[str]:
        """Slack all but closes history to some apps, and a double is better than a stuck game."""
        if nonce not in self._arrived:
            with suppress(RefusedError, RateLimitedError):
                for message in await self._api.recent_messages(place.channel, place.thread):
                    self.saw_own_message(message)
        return [self._arrived[nonce]] if nonce in self._arrived else []

    async def with_picture(
        self, panel: Panel, thread: str, send: Callable[[render.Json], Awaitable[T]]
    ) -> T | None:
        """None if it has no picture, or must go without."""
        spare = self._api.has_plenty("files.getUploadURLExternal")
        if not (spare and (picture := await self._pictures.of(panel))):
            return None
        try:
            file = await self._api.upload(picture.file_name, picture.png)
        except ChatError as error:
            log.warning("slack: a picture was not uploaded (%s)", error)
            return None
        content = render.message(panel, thread, render.image(file, picture.alt))
        with suppress(MalformedError):
            if sent := await send(content):
                return sent
        await self._time.sleep(_FILE_SETTLES)
        with suppress(MalformedError):
            return await send(content)
        return None

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        async def send(message: render.Json) -> str:
            first = message["blocks"][0]
            is_pressable = render.IN_THREAD in first.get("block_id", "")
            first["block_id"] = nonce + (render.IN_THREAD + place.thread) * is_pressable
            where = {"channel": place.channel, "thread_ts": place.thread or None}
            return str(
                (await self._api.call("chat.postMessage", **where, **message, **_NO_PREVIEWS))["ts"]
            )

        sent = await self.with_picture(panel, place.thread, send)
        return sent or await send(render.message(panel, place.thread))

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        content = render.message(panel, place.thread)
        await self._api.call("chat.update", channel=place.channel, ts=message, **content)

    async def delete(self, place: Place, message: str) -> None:
        await self._api.call("chat.delete", channel=place.channel, ts=message)

    async def open_thread(self, place: Place, card: Panel, nonce: str) -> tuple[Place, str] | None:
        if place.thread:
            return None
        message = await self.post(place, card, nonce)
        return replace(place, thread=message), message

    def has_edits_to_spare(self) -> bool:
        return self._api.has_room("chat.update") and self._api.has_room("chat.delete")

    async def wait_for_a_lull(self, person: str) -> None:
        """Half of the calls that open a DM are kept for replies that have no other way."""
        while person not in self._dms and not self._api.has_plenty("conversations.open"):
            await self._time.sleep(_LULL)

    async def dm_channel(self, person: str) -> str:
        if person not in self._dms:
            opened = await self._api.call("conversations.open", users=person)
            self._dms[person] = opened["channel"]["id"]
        return self._dms[person]

    async def whisper(self, person: str, panel: Panel) -> None:
        channel = await self.dm_channel(person)
        await self._api.call(
            "chat.postMessage", channel=channel, **drawn(render.message, panel), **_NO_PREVIEWS
        )

    async def is_open(self, place: Place) -> bool:
        is_open, asked_at = self._open.get(place.channel, (False, None))
        if asked_at is None or self._time.now() > asked_at + _OPEN_FOR:
            is_open = False
            with suppress(ChatError):  # The bot has no scope to ask about a private one.
                found = await self._api.call("conversations.info", channel=place.channel)
                is_open = found["channel"].get("is_private") is False
            self._open[place.channel] = is_open, self._time.now()
        return is_open

    async def dm_place(self, person: str) -> Place | None:
        with suppress(ChatError):
            return Place(self._community, await self.dm_channel(person))
        return None

    def is_a_dm(self, place: Place) -> bool:
        return is_a_dm(place)

    async def name_of(self, person: str) -> str:
        return (await self._people.person(person)).name

    def message_in(self, link: str, place: Place) -> str | None:
        found = _LINK.match(link)
        return f"{found[2]}.{found[3]}" if found and found[1] == place.channel else None

    async def send_file(self, person: str, file: File) -> None:
        await self._api.upload(file.name, file.data, await self.dm_channel(person))

    async def post_ephemeral(self, place: Place, person: str, panel: Panel) -> None:
        """A message in the channel that only this person sees."""
        where = {"channel": place.channel, "thread_ts": place.thread or None, "user": person}
        content = drawn(lambda one: render.message(one, place.thread), panel)
        await self._api.call("chat.postEphemeral", **where, **content)

    async def offer_thumbs(self, place: Place, message: str) -> None:
        await self.offer_thumb_up(place, message)
        await self._react(place, message, "-1")

    async def offer_thumb_up(self, place: Place, message: str) -> None:
        await self._react(place, message, "+1")

    async def _react(self, place: Place, message: str, name: str) -> None:
        with suppress(RefusedError):  # It may be there from before a restart.
            await self._api.call(
                "reactions.add", channel=place.channel, timestamp=message, name=name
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
