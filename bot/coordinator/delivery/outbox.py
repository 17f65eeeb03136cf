"""Posts and edits the difference between a game's panels and its channel."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Protocol

from bot.coordinator.delivery.courtesy_dms import CourtesyDms
from bot.coordinator.delivery.posts import UNKNOWN, Post, digest_of, hash_of
from bot.coordinator.delivery.sending import Sender
from bot.faults import log, log_fault
from bot.messages.panels import Panel
from bot.ports.chat import (
    ChannelLostError,
    Chat,
    ChatError,
    MessageLostError,
    RefusedError,
)
from bot.ports.events import DOWN, UP, Place
from bot.ports.store import Quote
from bot.ports.timekeeper import Timekeeper
from bot.retry import retry_delay

_EDIT_RETRY_SECONDS = 1


class OutboxListener(Protocol):
    @property
    def is_reachable(self) -> bool: ...

    def posts_changed(self) -> None: ...

    def progressed(self) -> None: ...

    def prompt_delivered(self) -> None: ...

    def refused(self, error: RefusedError) -> None: ...

    def all_delivered(self) -> None: ...


class Outbox:
    """Sends a game's posts, edits, thumbs and DMs, and tracks what is yet to be sent.

    Posts, edits, thumbs and DMs each have a worker, so a slow one holds up no other. A worker
    always sends the newest version of a panel, so a burst of changes becomes one edit.
    """

    def __init__(
        self,
        game_id: str,
        place: Place,
        chat: Chat,
        time: Timekeeper,
        listener: OutboxListener,
        posts: dict[str, Post],
        dms: CourtesyDms,
    ) -> None:
        self._game_id, self._place, self._chat, self._time = game_id, place, chat, time
        self._listener = listener
        self.posts = posts
        self.quotes: list[Quote] = []
        """The messages that quote entries, until the table has saved them."""
        self.retired: dict[str, Panel] = {}
        """The final panel of each message that the game no longer draws, until the next save."""
        self._panels: dict[str, Panel] = {}
        self._live: tuple[str, ...] = ()
        self._planned: tuple[str, ...] = ()
        self._stale: set[str] = set()
        self._prompt: list[str] = []
        """The panels that must be sent before the clock starts."""
        self._maybe_sent = [key for key, post in posts.items() if not post.digest]
        """The keys of posts whose arrival is unknown, after a restart or an unanswered call."""
        self._dms = dms
        self.messages_seen = 0
        """The number of messages seen in the channel, from anyone."""
        self._busy: list[str] = []
        self._sender = Sender(chat)
        self._stopped = self._over = False
        self._first_try: asyncio.Future[Exception | None] | None = None

    def plan(self, panels: Sequence[Panel], step: int, missed: Sequence[Panel] = ()) -> None:
        """Record in `posts` what must outlast a restart. `missed` panels were drawn but not shown.

        A new panel gets its nonce. With the step in it, one that comes back is new again.
        """
        self._planned = tuple(panel.key for panel in panels)
        for key in self._planned:
            if key not in self.posts:
                self.posts[key] = self._new_post(f"{key}/{step}")
            self.posts[key].closed = None
        newer = {panel.key: panel for panel in missed}
        for key in self._panels.keys() - self._planned:
            shown, post = self._panels[key], self.posts[key]
            closed = newer.get(key, post.closed or shown).closed()
            if post.message and not shown.fleeting:
                self.retired[post.message] = closed
            post.closed = (
                closed if closed != shown or key in self._stale or shown.fleeting else None
            )

    def _new_post(self, name: str) -> Post:
        return Post(hash_of(f"{self._game_id}/{name}"), self._time.now())

    def show(self, panels: Sequence[Panel], step: int, *, new_prompt: bool, over: bool) -> None:
        """Start making the channel show these panels. Any other is closed, and then forgotten."""
        self.plan(panels, step)
        self._live, self._over = self._planned, over
        retired = [post.closed for post in self.posts.values() if post.closed]
        for panel in (*retired, *panels):
            before, post = self._panels.get(panel.key), self.posts[panel.key]
            if before != panel or (post.closed and panel.fleeting):
                self._panels[panel.key] = panel
                # After a restart, most are as the channel shows them.
                if before or post.closed or post.digest != digest_of(panel):
                    self._stale.add(panel.key)
                    # With no `before`, the last process may have died before it saved the quotes.
                    if post.message and panel.shows != (before.shows if before else ()):
                        self._note_quotes(panel, post.message)
        if new_prompt:
            awaited = (
                p.key for p in panels if p.deadline or not (self.posts[p.key].digest or p.pings)
            )
            self._prompt = [key for key in awaited if key in self._stale]
            if not self._prompt:
                self._listener.prompt_delivered()
        self._forget_retired()
        self.start_workers()

    def whisper(self, panels: Mapping[str, Panel]) -> None:
        self._dms.replace(panels)
        self.start_workers()

    def buried(self, under: int) -> Panel | None:
        """Return the live panel if at least `under` messages have followed it, or else None.

        A panel with thumbs is never returned, because its thumbs would not move with it.
        """
        if self._stopped or not self._chat.deletes:
            return None
        for key in self._live:
            post = self.posts[key]
            if post.message and self.messages_seen - post.position >= under:
                panel = self._panels[key]
                if panel.deadline and not panel.thumbs and key in self._planned:
                    return panel
        return None

    def move_down(self, key: str) -> None:
        self._post_again(key)
        self._listener.posts_changed()
        self.start_workers()

    def _post_again(self, key: str, *, is_gone: bool = False) -> None:
        message = self.posts[key].message
        self.posts[key] = self._new_post(f"after/{message}")
        self.posts[key].replaces = None if is_gone else message
        self._stale.add(key)

    def release(self, message: str, *, even_if_drawn: bool = False) -> bool:
        """Stop editing a message, so that it can be taken down. False if the game needs it."""
        if (key := self.key_of(message)) is None:
            return True
        if key in self._live and (self._panels[key].deadline or not even_if_drawn):
            return False
        self.posts[key].message = self.posts[key].closed = None
        self._listener.posts_changed()
        return True

    def on_show(self) -> dict[str, Panel]:
        """Return the panel of each message that the game has posted and still edits."""
        messages = ((self.posts[key].message, panel) for key, panel in self._panels.items())
        return {message: panel for message, panel in messages if message}

    def quotes_saved(self, count: int) -> None:
        del self.quotes[:count]

    def first_try(self) -> asyncio.Future[Exception | None]:
        """Return a future that is done once a post has been tried, with the error if it failed."""
        self._first_try = asyncio.get_running_loop().create_future()
        return self._first_try

    def _tried(self, error: Exception | None = None) -> None:
        first_try, self._first_try = self._first_try, None
        if first_try and not first_try.done():
            first_try.set_result(error)

    def stop(self) -> None:
        self._stopped = True
        self._tried()

    @property
    def is_idle(self) -> bool:
        return not self._busy

    @property
    def has_posted(self) -> bool:
        return any(post.message for post in self.posts.values())

    @property
    def is_posting(self) -> bool:
        return self._next_post() is not None

    def key_of(self, message: str) -> str | None:
        for key, post in self.posts.items():  # Asked at every thumb, and a generator is slower.
            if post.message == message:
                return key
        return None

    @property
    def backlog(self) -> int:
        return len(self._stale) + len(self._dms.waiting)

    def _forget_retired(self) -> None:
        were_closing = False
        for key in self.posts.keys() - self._stale - {*self._live, *self._planned}:
            # One that is planned as closed, and not yet shown so, is still to be edited.
            if (closed := self.posts[key].closed) is None or closed == self._panels.get(key):
                self._panels.pop(key, None)
                were_closing |= self.posts.pop(key).closed is not None
        if were_closing and not any(post.closed for post in self.posts.values()):
            self._listener.posts_changed()

    def _note_quotes(self, panel: Panel, message: str, dm_channel: str = "") -> None:
        self.quotes += [Quote(reference, message, dm_channel) for reference in panel.shows]
        self._listener.posts_changed()

    @property
    def _may_send(self) -> bool:
        return not self._stopped and self._listener.is_reachable

    def start_workers(self) -> None:
        workers = {
            "posting": (self._next_post, self._post),
            "editing": (self._next_edit, self._edit),
            "adding thumbs": (self._next_thumbs, self._offer_thumbs),
            "sending DMs": (self._dms.next, self._send_dm),
        }
        for worker, (find, do) in workers.items():
            if worker not in self._busy and find() and self._may_send:
                self._busy.append(worker)
                self._time.spawn(self._run(worker, find, do))

    async def _run(
        self, worker: str, find: Callable[[], str | None], do: Callable[[str], Awaitable[None]]
    ) -> None:
        failures = 0
        while self._may_send and (job := find()):
            try:
                await do(job)
            except Exception as error:
                self._failed(error, first=not failures)
                if self._stopped:
                    break
                if not isinstance(error, ChatError):
                    log_fault(worker, error)
                await self._time.sleep(retry_delay(failures := failures + 1))
            else:
                failures = 0
                self.start_workers()
        self._busy.remove(worker)
        if not self._busy:
            self._listener.all_delivered()

    def _failed(self, error: Exception, *, first: bool) -> None:
        opening = self._first_try is not None
        self._tried(error)
        if isinstance(error, RefusedError) and opening:
            self.stop()
        elif isinstance(error, ChannelLostError) or (isinstance(error, RefusedError) and first):
            self._listener.refused(error)

    def _next_post(self) -> str | None:
        return next((key for key in self._panels if not self.posts[key].digest), None)

    def _next_edit(self) -> str | None:
        """Return the key of the next panel to edit: the live one first, as players wait on it."""
        waiting = [key for key in self._panels if key in self._stale and self.posts[key].digest]
        return min(
            waiting,
            key=lambda key: (self._can_wait(key), self._panels[key].deadline is None),
            default=None,
        )

    def _can_wait(self, key: str) -> bool:
        """Return True if play has moved past a panel, so its edit yields to more urgent ones."""
        return self._over or key not in self._live

    def _next_thumbs(self) -> str | None:
        for key, panel in self._panels.items():
            if panel.thumbs and self.posts[key].digest and not self.posts[key].thumbs:
                return key
        return None

    async def _post(self, key: str) -> None:
        panel, post, again = self._panels[key], self.posts[key], key in self._maybe_sent
        if (
            panel.fleeting
            and panel.pings
            and not (self._chat.deletes and (again or key in self._live))
        ):
            post.nonce, post.digest = "", UNKNOWN  # The call is too late, or would stay for ever.
            self._sent(key, panel)
            return
        if not again:
            self._maybe_sent.append(key)
        found = await self._chat.find(self._place, panel, post.nonce, post.since) if again else ()
        arrived = next((message for message in found if not self.key_of(message)), None)
        post.message = arrived or await self._sender.post(self._place, panel, post.nonce)
        if post.message is None and panel.deadline:
            raise RefusedError("a filter blocks my message")  # Nobody can play without it.
        self.messages_seen += not panel.fleeting
        post.position = self.messages_seen
        if post.replaces:
            await self._delete(post.replaces)
        self._maybe_sent.remove(key)
        post.replaces = None
        # If an earlier try arrived, it may show an earlier version, and an edit must follow.
        post.nonce, post.since, post.digest = "", 0, UNKNOWN if again else digest_of(panel)
        if post.message:
            self._note_quotes(self._panels[key], post.message)
        self._tried()
        self._listener.posts_changed()
        self._listener.progressed()
        self._sent(key, None if again else panel)

    async def _edit(self, key: str) -> None:
        if self._can_wait(key) and not self._chat.has_edits_to_spare():
            # It waits here, because in the platform's queue it would hold up urgent edits.
            await self._time.sleep(_EDIT_RETRY_SECONDS)
            return
        panel, post = self._panels[key], self.posts[key]
        digest, message = digest_of(panel), post.message
        place = Place(self._place.community, post.channel) if post.channel else self._place
        if message and panel.fleeting and key not in self._live and self._chat.deletes:
            post.message = None if await self._delete(message) else message
        if post.message and message and digest != post.digest:
            try:
                await self._sender.edit(place, message, panel)
            except MessageLostError:
                if self.posts[key] is not post:
                    return  # It has moved down meanwhile.
                # Play needs the live panel. Anything else was deleted on purpose, and stays so.
                if panel.deadline and key in self._live:
                    self._post_again(key, is_gone=True)
                    return
                post.message = None
            except RefusedError as error:
                if panel.deadline or (isinstance(error, ChannelLostError) and not post.channel):
                    raise
                digest = UNKNOWN
            post.digest = digest
        self._sent(key, panel)

    async def _send_dm(self, person: str) -> None:
        if (sent := await self._dms.send(person)) and sent.message and sent.panel.shows:
            self._note_quotes(sent.panel, sent.message, await self._chat.dm_channel(person))

    async def _delete(self, message: str) -> bool:
        """Try once to delete a message, and return whether it worked. A leftover does no harm."""
        try:
            await self._chat.delete(self._place, message)
        except ChatError:
            return False
        return True

    def _sent(self, key: str, panel: Panel | None) -> None:
        if self._panels[key] == panel and self.posts[key].digest:
            self._stale.discard(key)
            self._forget_retired()
        if key in self._prompt:
            self._prompt.remove(key)
            if not self._prompt:
                self._listener.prompt_delivered()

    async def _offer_thumbs(self, key: str) -> None:
        post, both = self.posts[key], self._panels[key].offers_down
        try:
            if post.message:
                thumbs = (UP, DOWN) if both else (UP,)
                await self._chat.offer_thumbs(self._place, post.message, thumbs)
        except RefusedError:
            log.info("%s: could not add thumbs; players can add their own", self._chat.platform)
        post.thumbs = True
        if not self._next_thumbs():
            self._listener.posts_changed()
