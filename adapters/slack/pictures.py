"""Uploading pictures to Slack, and adding them to messages once they are ready.

Slack takes seconds to process an upload, and refuses to show it until then.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from adapters.pictures.draw import Pictures, picture_in
from adapters.slack import render
from adapters.slack.api import READING_DMS, SlackApi
from bot.faults import log
from bot.messages.panels import Media, Panel
from bot.ports.chat import ChatError, RefusedError
from bot.ports.events import Place
from bot.ports.store import Pictures as StoredPictures
from bot.ports.store import StoreError
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_SECONDS_BETWEEN_LOOKS = (1, 1, 1, 2, 2, 4, 8)
_EDIT_TIMEOUT = 60
_ALREADY_DELETED = ("file_not_found", "file_deleted")


def _file_in(block: render.Json) -> str:
    return str(block.get("slack_file", {}).get("id", ""))


class Uploads:
    """Uploads each picture once, however many messages show it."""

    def __init__(self, api: SlackApi, time: Timekeeper) -> None:
        self._api, self._time, self._pictures = api, time, Pictures()
        self._ready: Recent[render.Json] = Recent()
        self._waiting: dict[Media, dict[object, Callable[[render.Json], Awaitable[object]]]] = {}

    def ready(self, panel: Panel) -> render.Json | None:
        """Return the image block for a panel's picture, if Slack will take it now."""
        return self._ready.get(picture_in(panel))

    def follow_with(
        self, panel: Panel, reader: object, send: Callable[[render.Json], Awaitable[object]]
    ) -> None:
        """Call `send` with the panel's picture when it is ready, at most once for each reader."""
        if (media := picture_in(panel)) is None:
            return
        if media not in self._waiting:
            if not (media in self._ready or self._api.has_plenty("files.getUploadURLExternal")):
                return  # The rest of the limit is kept for books and sounds.
            self._waiting[media] = {}
            self._time.spawn(self._upload_and_send(media, panel))
        self._waiting[media][reader] = send

    async def delete(self, file: str) -> None:
        for media in [media for media, block in self._ready.items() if _file_in(block) == file]:
            del self._ready[media]
        try:
            await self._api.call("files.delete", file=file)
        except RefusedError as error:
            if error.code not in _ALREADY_DELETED:
                raise

    async def _upload_and_send(self, media: Media, panel: Panel) -> None:
        try:
            with suppress(ChatError):
                if block := self._ready.get(media) or await self._upload(panel):
                    self._ready[media] = block
        finally:
            senders = self._waiting.pop(media)
        if media not in self._ready:
            return
        for send in senders.values():
            with suppress(ChatError):
                await send(self._ready[media])

    async def _upload(self, panel: Panel) -> render.Json | None:
        if (picture := await self._pictures.of(panel)) is None:
            return None
        file = await self._api.upload(picture.file_name, picture.png)
        for seconds in _SECONDS_BETWEEN_LOOKS:
            await self._time.sleep(seconds)
            if (await self._api.call("files.info", file=file))["file"].get("mimetype"):
                return render.image(file, picture.alt)
        log.warning("slack: a picture was left out, because its upload was never processed")
        return None


class PostedPictures:
    """Edits pictures into a channel's messages, and deletes their files on a take-down."""

    def __init__(
        self, api: SlackApi, time: Timekeeper, uploads: Uploads, stored: StoredPictures
    ) -> None:
        self._api, self._time, self._uploads, self._stored = api, time, uploads, stored
        self._waiting: Recent[Panel] = Recent()
        """The panel that each message shows, while its picture is still being uploaded."""
        self._adding: dict[str, asyncio.Task[None]] = {}

    def add_when_ready(self, place: Place, message: str, panel: Panel) -> None:
        async def add(picture: render.Json) -> None:
            try:
                with suppress(ChatError):
                    await self._update(place, message, panel, picture)
            finally:
                del self._adding[message]

        async def when_ready(picture: render.Json) -> None:
            if self._waiting.get(message) is panel:
                del self._waiting[message]
                self._adding[message] = self._time.spawn(add(picture))
            elif panel.shows:  # An edit has overtaken it, perhaps to remove what it quotes.
                await self._uploads.delete(_file_in(picture))

        if picture_in(panel):
            self._waiting[message] = panel
            self._uploads.follow_with(panel, message, when_ready)

    async def _stop_adding(self, message: str) -> None:
        self._waiting.pop(message, None)
        if adding := self._adding.get(message):
            await self._time.wait_for(adding, _EDIT_TIMEOUT)

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        await self._stop_adding(message)
        await self._update(place, message, panel, picture := self._uploads.ready(panel))
        if not picture:
            self.add_when_ready(place, message, panel)

    async def _update(
        self, place: Place, message: str, panel: Panel, picture: render.Json | None
    ) -> None:
        if picture:
            try:
                await self._stored.add(place, message, _file_in(picture))
            except StoreError:
                picture = None  # A file that is not on record could never be deleted.
        content = render.message(panel, place.thread, picture)
        await self._api.call("chat.update", channel=place.channel, ts=message, **content)

    async def delete(self, place: Place, message: str) -> None:
        await self._stop_adding(message)
        for stored in await self._stored.files_of(place, message):
            for file in [stored] if stored else await self._files_shown_in(place, message):
                await self._uploads.delete(file)
            await self._stored.remove(place, message, stored)

    async def _files_shown_in(self, place: Place, message: str) -> list[str]:
        method = "conversations.replies" if place.thread else "conversations.history"
        where = {"channel": place.channel, **({"ts": place.thread} if place.thread else {})}
        await self._api.wait_for_turn(READING_DMS)
        with suppress(RefusedError):  # The app may have no scope to read the channel.
            found = await self._api.call(
                method, **where, oldest=message, latest=message, inclusive=True
            )
            shown = (one for one in found["messages"] if one["ts"] == message)
            blocks = (block for one in shown for block in one.get("blocks", ()))
            return list(filter(None, map(_file_in, blocks)))
        return []
