"""One attempt at making the platform show one notice as it should be."""

from contextlib import suppress
from dataclasses import replace

from bot.coordinator.context import PlatformContext
from bot.coordinator.delivery.posts import UNKNOWN, digest_of, hash_of
from bot.coordinator.delivery.sending import Sender
from bot.coordinator.notices.content import CalendarEvent, Content, Posted, Snapshot
from bot.messages.panels import Panel
from bot.ports.chat import (
    ChannelGoneError,
    MessageLostError,
    RefusedError,
    UneditableError,
)
from bot.ports.events import Place
from bot.ports.notices import Notice

_CAN_BE_FOUND_AFTER = 90
"""The seconds after a post during which a platform may be unable to say whether it arrived."""


class Delivery:
    """Posts or edits one notice, and saves each step, so that a kill loses and doubles nothing."""

    def __init__(self, context: PlatformContext, notice: Notice, content: Content) -> None:
        self._context, self._chat, self._sender = context, context.chat, Sender(context.chat)
        self.notice, self._content = notice, content

    async def show(self, drawing: Panel | CalendarEvent | None) -> float | None:
        """Make the platform show a drawing. Return a time to try again, or None if done."""
        if isinstance(drawing, CalendarEvent):
            await self._set_event(drawing)
        elif drawing:
            if not (self.notice.message or self.notice.posted_at):
                await self._post(drawing)
                if later := self._when_it_can_be_found():
                    return later
            if self.notice.message and self._content.is_to_be_deleted:
                with suppress(RefusedError):
                    await self._chat.delete(await self.where(), self.notice.message)
                    self.notice = replace(self.notice, message="")
            if self.notice.message and self.notice.digest != digest_of(drawing):
                await self._edit(drawing)
        await self.finish()
        return None

    async def finish(self) -> None:
        spent = Posted().as_columns() if isinstance(self._content, Snapshot) else {}
        await self._save(is_pending=False, requested_by="", **spent)

    async def _save(self, **fields: object) -> None:
        self.notice = replace(self.notice, **fields)  # type: ignore[arg-type]
        await self._context.store.notices.note_delivery(self.notice)

    async def where(self) -> Place:
        """Return the channel that holds the message, which for a DM is not the notice's place."""
        place, person = self.notice.place, self.notice.person
        return Place(place.community, await self._chat.dm_channel(person)) if person else place

    def _when_it_can_be_found(self) -> float | None:
        """Return when to look again for a post that was tried, and is no longer to be repeated."""
        notice = self.notice
        certain_at = notice.tried_at + _CAN_BE_FOUND_AFTER
        is_unsure = notice.tried_at and not notice.posted_at
        return certain_at if is_unsure and self._context.time.now() < certain_at else None

    async def _post(self, panel: Panel) -> None:
        notice, now = self.notice, self._context.time.now
        if notice.tried_at:
            where = await self.where()
            for message in await self._chat.find(where, panel, notice.nonce, notice.tried_at):
                return await self._save(message=message, posted_at=now())
        if now() >= notice.expires_at or not self._content.is_worth_posting:
            return None
        # If an earlier try arrived with something else on it, an edit must follow.
        digest = digest_of(panel) if notice.digest in ("", digest_of(panel)) else UNKNOWN
        await self._save(tried_at=notice.tried_at or now(), digest=digest)
        if notice.person:
            posted: str | None = await self._chat.whisper(notice.person, panel, notice.nonce)
        else:
            posted = await self._sender.post(notice.place, panel, notice.nonce)
        return await self._save(message=posted or "", posted_at=now())

    async def _edit(self, panel: Panel) -> None:
        where, message = await self.where(), self.notice.message
        # If the edit arrives and its answer does not, the old digest would no longer be true.
        await self._save(digest=UNKNOWN)
        try:
            await self._sender.edit(where, message, panel)
        except UneditableError as error:
            if self._content.is_worth_posting:
                raise
            await self._delete_instead(where, error)
        except (MessageLostError, ChannelGoneError):
            self.notice = replace(self.notice, message="", posted_at=self.notice.posted_at or 1)
        self.notice = replace(self.notice, digest=digest_of(panel))

    async def _delete_instead(self, where: Place, refusal: UneditableError) -> None:
        try:
            await self._chat.delete(where, self.notice.message)
        except RefusedError:
            raise refusal from None

    async def _set_event(self, event: CalendarEvent) -> None:
        if (digest := hash_of(event.title)) != self.notice.digest:
            await self._save(digest=UNKNOWN)
            await self._chat.set_event(self.notice.place, event.start, event.title)
            self.notice = replace(self.notice, digest=digest)
