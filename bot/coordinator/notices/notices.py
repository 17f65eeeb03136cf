"""Saving notices, and the worker that delivers them until the platform matches."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.coordinator.context import PlatformContext
from bot.coordinator.delivery.posts import hash_of
from bot.coordinator.notices.content import AboutAChannel, Content, Posted, Snapshot, TakenDown
from bot.coordinator.notices.delivery import Delivery
from bot.faults import log, log_fault
from bot.messages.panels import Panel, Tone
from bot.messages.text import Text
from bot.ports.chat import ChatError, RefusedError, link_to
from bot.ports.events import Place
from bot.ports.notices import Notice
from bot.ports.store import StoreError
from bot.retry import retry_delay

_HOUR, _DAY = 3600, 24 * 3600
_REPLY_WAITS = 10
"""The seconds for which a command's reply waits to learn how its notices fared."""
_POLL_OTHER_PROCESSES, _TIDY_EVERY = 5, 12 * _HOUR

Key = tuple[str, str]
"""A notice's community and its key."""


def cannot_take_down(places: Iterable[Place]) -> Text:
    links = [(link_to(place), ", ") for place in dict.fromkeys(places)]
    fix = "because I may not edit there. A moderator can delete it. I will keep trying."
    return ("I cannot take down a message in ", *links, fix)


class Notices:
    """The one way to post, edit and take down messages that belong to no game.

    Each method saves rows, inside the caller's transaction if it has one. The platform is
    called after the commit, and again after any failure or restart.
    """

    def __init__(self, context: PlatformContext, release: Callable[[Place, str], bool]) -> None:
        """Set up the notices. `release` asks a game to stop editing a message, and may fail."""
        self._context, self._rows, self._release = context, context.store.notices, release
        self.scope_of: Callable[[Place], object] = lambda place: None
        """The function that makes the argument for each notice's `draw`."""
        self._failures: Counter[Key] = Counter()
        self._awaited: dict[Key, asyncio.Future[Exception | None]] = {}

    async def start(self) -> None:
        await self._queue_pending()
        agenda = self._context.agenda
        agenda.every("tidy notices", _TIDY_EVERY, self._tidy, first=_HOUR)
        if self._context.partition.home:  # A forget-me in one process changes everyone's notices.
            agenda.every("poll notices", _POLL_OTHER_PROCESSES, self._poll)

    # Saving.

    async def get(self, community: str, key: str) -> Notice | None:
        return await self._rows.get(community, key)

    async def post(
        self,
        place: Place,
        key: str,
        content: Content,
        *,
        due_at: float = 0,
        expires_at: float | None = None,
        keep_until: float | None = None,
        person: str = "",
    ) -> None:
        """Save a notice, unless one with that key exists. With a `person`, it is a DM to them.

        By default it is due now, is worth posting for a day, and is kept for a day after that.
        """
        expires_at = expires_at or max(due_at, self._context.time.now()) + _DAY
        notice = content.as_notice(place, key, due_at, expires_at, keep_until, person)
        await self._rows.add(notice, content.subjects)
        self._queue_after_commit(place, key, notice.kind)

    async def tell(
        self, person: str, about: Place, key: str, panel: Panel, quoting: Iterable[str] = ()
    ) -> None:
        """DM someone about a channel. `quoting` has the authors of any entries on the panel."""
        content = AboutAChannel(panel=panel, people=set(quoting))
        expires_at = self._context.time.now() + _HOUR
        await self.post(about, key, content, expires_at=expires_at, person=person)

    async def redraw(self, place: Place, key: str, content: Content | None = None) -> None:
        """Have a notice drawn again, from new facts if they are given."""
        await self._rows.revise(place.community, key, **(content.as_columns() if content else {}))
        self._queue_after_commit(place, key, "redraw")

    async def redraw_live(self, community: str) -> None:
        for key in await self._rows.live_keys(community):
            await self.redraw(Place(community, ""), key)

    async def remove(self, community: str, key: str) -> None:
        """Forget a notice. Any message that it has posted stays as it is."""
        await self._rows.remove(community, key)

    async def stop_drawing(self, place: Place, message: str) -> None:
        """Make sure that no notice edits this message again, if it is one of theirs."""
        for key in await self._rows.keys_of(place, message):
            await self._rows.revise(place.community, key, message="", **Posted().as_columns())

    async def take_down(self, place: Place, message: str, why: str, requested_by: str) -> Key:
        """Replace a message that no notice draws, such as a game's, with the sentence `why`."""
        key, content = f"take-down/{place.channel}/{message}", TakenDown(why=why)
        notice = Notice(place, key, type(content).__name__, content.model_dump_json(), 0, 0, 0)
        await self._rows.add(replace(notice, message=message), ())
        await self._rows.revise(place.community, key, requested_by=requested_by)
        self._queue_after_commit(place, key, notice.kind)
        return place.community, key

    async def remove_subject(self, subject: str, why: str, requested_by: str) -> list[Key]:
        """Take a person's name, or an entry, out of every notice that shows it."""
        showing = await self._rows.about(self._context.chat.platform, subject)
        for notice in showing:
            content, community = Content.of(notice).without(subject, why), notice.place.community
            columns = content.as_columns()
            await self._rows.revise(community, notice.key, requested_by=requested_by, **columns)
            await self._rows.remove_subjects(community, notice.key, keep=content.subjects)
            self._queue_after_commit(notice.place, notice.key, TakenDown.__name__)
        return [(notice.place.community, notice.key) for notice in showing]

    async def first_try(self, *keys: Key) -> list[Exception | None]:
        """Deliver notices ahead of any queue, and return what went wrong with each, if anything."""
        context, loop = self._context, asyncio.get_running_loop()
        outcomes = [self._awaited.setdefault(key, loop.create_future()) for key in keys]
        for community, key in keys:
            if not context.agenda.is_running(("notice", community, key)):
                self._queue(Place(community, ""), key, lane="")
        await context.time.wait_for(asyncio.gather(*outcomes), _REPLY_WAITS)
        for waited_for in keys:
            self._awaited.pop(waited_for, None)
        return [one.result() if one.done() else ChatError("no answer yet") for one in outcomes]

    # Delivering.

    def _queue_after_commit(self, place: Place, key: str, lane: str) -> None:
        self._context.store.after_commit(partial(self._queue, place, key, lane=lane))

    def _queue(self, place: Place, key: str, when: float = 0, *, lane: str) -> None:
        context = self._context
        if context.partition.owns(place.community):
            context.agenda.at(
                ("notice", place.community, key),
                when,
                partial(self._work_on, place, key),
                lane=lane,
                only_if=partial(context.hears, place),
            )

    async def _queue_pending(self) -> None:
        for notice in await self._rows.pending(self._context.chat.platform):
            agenda, key = self._context.agenda, ("notice", notice.place.community, notice.key)
            if not (agenda.is_waiting(key) or agenda.is_running(key)):
                self._queue(notice.place, notice.key, notice.due_at, lane=notice.kind)

    async def _poll(self) -> None:
        with suppress(StoreError):
            await self._queue_pending()

    async def _tidy(self) -> None:
        with suppress(StoreError):
            await self._rows.remove_finished(self._context.time.now())
            await self._queue_pending()

    async def _work_on(self, place: Place, key: str) -> None:
        """Make one attempt at a notice, and queue the next if it is still not right."""
        which, failure, lane = (place.community, key), None, "retry"
        try:
            if notice := await self._rows.get(*which):
                lane = notice.kind
            again_at = await self._deliver(notice) if notice and notice.is_pending else None
            del self._failures[which]
        except Exception as error:
            failure = error
            self._failures[which] += 1
            again_at = self._context.time.now() + _delay_after(error, self._failures[which])
        if (outcome := self._awaited.pop(which, None)) and not outcome.done():
            outcome.set_result(failure)
        if again_at and not self._context.agenda.is_waiting(("notice", *which)):
            self._queue(place, key, again_at, lane=lane)

    async def _deliver(self, notice: Notice) -> float | None:
        context, now = self._context, self._context.time.now()
        is_awaited = (notice.place.community, notice.key) in self._awaited
        if now < notice.due_at and not notice.message:
            return notice.due_at
        if notice.message and not (is_awaited or context.chat.has_edits_to_spare()):
            return now + 1  # The edits of games that are on go first.
        delivery = Delivery(context, notice, content := Content.of(notice))
        try:
            if isinstance(content, TakenDown) and notice.message and not notice.person:
                await context.chat.delete_pictures(notice.place, notice.message)
                if not self._release(notice.place, notice.message):
                    await delivery.finish()  # The game draws it again, without the text.
                    return None
            return await delivery.show(await content.draw(self.scope_of(notice.place)))
        except RefusedError:
            if notice.person and not delivery.notice.message:  # Their DMs are closed.
                await delivery.finish()
                return None
            if notice.requested_by:
                await self._report_stuck(delivery.notice)
            raise

    async def _report_stuck(self, notice: Notice) -> None:
        """Tell whoever asked for a take-down that it was refused, once for each channel."""
        person, place = notice.requested_by, notice.place
        panel = Panel(text=cannot_take_down([place]), tone=Tone.WARN)
        key = f"stuck/{hash_of(f'{person}/{place.channel}')}"
        async with self._context.store.transaction():
            if (place.community, notice.key) not in self._awaited:
                await self.post(place, key, Snapshot(panel=panel), person=person)
            await self._rows.note_delivery(replace(notice, requested_by=""))


def _delay_after(error: Exception, failures: int) -> float:
    """Return the seconds to wait after a failure. An outage passes sooner than a refusal."""
    if isinstance(error, StoreError):
        log.error("A notice must wait for the database: %s", error)
    elif not isinstance(error, ChatError):
        log_fault("delivering a notice", error)
    passes = isinstance(error, ChatError | StoreError) and not isinstance(error, RefusedError)
    return retry_delay(failures) if passes else retry_delay(failures + 5, longest=_HOUR)
