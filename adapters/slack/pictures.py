"""Pictures on Slack, which takes seconds to process an upload and refuses it until then."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from adapters.pictures.draw import Pictures, picture_in
from adapters.slack import render
from adapters.slack.api import SlackApi
from bot.faults import log
from bot.messages.panels import Media, Panel
from bot.ports.chat import ChatError
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

_SECONDS_BETWEEN_LOOKS = (1, 1, 1, 2, 2, 4, 8)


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

    async def _upload_and_send(self, media: Media, panel: Panel) -> None:
        try:
            with suppress(ChatError):
                if block := self._ready.get(media) or await self._upload(panel):
                    self._ready[media] = block
        finally:
            senders = self._waiting.pop(media)
        for send in senders.values() if media in self._ready else ():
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
