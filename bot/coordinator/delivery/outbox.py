"""Posts and edits the difference between a game's panels and its channel."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from bot.coordinator.delivery.posts import UNKNOWN, Post, digest_of, hash_of
from bot.faults import log, log_fault
from bot.messages.panels import Panel
from bot.messages.text import Source
from bot.ports.chat import BlockedError, ChannelLostError, Chat, ChatError, MessageLostError
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from bot.retry import retry_delay

T = TypeVar("T")


class OutboxListener(Protocol):
    def posted(self) -> None: ...

    def prompt_delivered(self) -> None: ...

    def channel_lost(self) -> None: ...

    def all_delivered(self) -> None: ...


class Outbox:
    """Owns a game's posts, and what is yet to be sent for them.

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
    ) -> None:
        self._game_id, self._place, self._chat, self._time = game_id, place, chat, time
        self._listener = listener
        self.posts = posts
        self.quotes: list[tuple[str, str]] = []
        """Entries and the messages that quote them, until the table has saved them."""
        self._panels: dict[str, Panel] = {}
        self._live: tuple[str, ...] = ()
        self._planned: tuple[str, ...] = ()
        self._stale: set[str] = set()
        self._prompt: list[str] = []
        """The panels that must be sent before the clock starts."""
        self._maybe_sent = [key for key, post in posts.items() if not post.digest]
        """A restart, or a call that got no answer, leaves it unknown whether these arrived."""
        self._whispers: dict[str, Panel] = {}
        self._closed_dms: list[str] = []
        self._busy: list[str] = []
        self._stopped = False
        self._first_try: asyncio.Future[ChannelLostError | None] | None = None

    def plan(self, panels: Sequence[Panel], step: int) -> None:
        """Give each new panel its nonce. With the step in it, one that comes back is new again."""
        self._planned = tuple(panel.key for panel in panels)
        for key in self._planned:
            if key not in self.posts:
                self.posts[key] = self._new_post(f"{key}/{step}")

    def _new_post(self, occasion: str) -> Post:
        return Post(hash_of(f"{self._game_id}/{occasion}"), self._time.now())

    def show(self, panels: Sequence[Panel], step: int, *, new_prompt: bool) -> None:
        """A panel that has dropped out of the list is closed, and then forgotten."""
        self.plan(panels, step)
        self._live = self._planned
        retired = [panel.closed() for key, panel in self._panels.items() if key not in self._live]
        for panel in (*retired, *panels):
            before, post = self._panels.get(panel.key), self.posts[panel.key]
            if before != panel:
                self._panels[panel.key] = panel
                # After a restart, most are as the channel shows them.
                if before or not (post.has_old_digest or post.digest == digest_of(panel)):
                    self._stale.add(panel.key)
        if new_prompt:
            awaited = (p.key for p in panels if p.deadline or not self.posts[p.key].digest)
            self._prompt = [key for key in awaited if key in self._stale]
            if not self._prompt:
                self._listener.prompt_delivered()
        self._forget_retired()
        self._start_workers()

    def whisper(self, panels: Mapping[str, Panel]) -> None:
        """Replaces any DMs still waiting, which the game has moved past."""
        self._whispers = {p: panel for p, panel in panels.items() if p not in self._closed_dms}
        self._start_workers()

    def refresh(self) -> int:
        """Edit the messages whose digests are too old to compare, and return how many."""
        old = [key for key in self._panels if self.posts[key].has_old_digest]
        self._stale.update(old)
        self._start_workers()
        return len(old)

    def quotes_saved(self, count: int) -> None:
        del self.quotes[:count]

    def first_try(self) -> Awaitable[ChannelLostError | None]:
        """Done when a post has been tried, with the error if the channel can take none."""
        self._first_try = asyncio.get_running_loop().create_future()
        return self._first_try

    def _tried(self, error: ChannelLostError | None = None) -> None:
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
    def is_posting(self) -> bool:
        return self._next_post() is not None

    def key_of(self, message: str) -> str | None:
        return next((key for key, post in self.posts.items() if post.message == message), None)

    @property
    def backlog(self) -> int:
        return len(self._stale) + len(self._whispers)

    def _forget_retired(self) -> None:
        for key in self.posts.keys() - self._stale - {*self._live, *self._planned}:
            self._panels.pop(key, None)
            del self.posts[key]

    def _start_workers(self) -> None:
        workers = {
            "posting": (self._next_post, self._post),
            "editing": (self._next_edit, self._edit),
            "adding thumbs": (self._next_thumbs, self._offer_thumbs),
            "sending DMs": (self._next_whisper, self._whisper),
        }
        for worker, (find, do) in workers.items():
            if worker not in self._busy and not self._stopped and find():
                self._busy.append(worker)
                self._time.spawn(self._run(worker, find, do))

    async def _run(
        self, worker: str, find: Callable[[], str | None], do: Callable[[str], Awaitable[None]]
    ) -> None:
        failures = 0
        while not self._stopped and (job := find()):
            try:
                await do(job)
            except ChannelLostError as error:
                self._tried(error)
                self._listener.channel_lost()
            except Exception as error:
                if isinstance(error, ChatError):
                    log.warning("%s: %s failed (%s); retrying", self._chat.platform, worker, error)
                else:
                    log_fault(worker, error)
                self._tried()
                await self._time.sleep(retry_delay(failures := failures + 1))
            else:
                failures = 0
                self._start_workers()
        self._busy.remove(worker)
        if not self._busy:
            self._listener.all_delivered()

    def _next_post(self) -> str | None:
        return next((key for key in self._panels if not self.posts[key].digest), None)

    def _next_edit(self) -> str | None:
        """The live panel first: it is the one that players are waiting on."""
        waiting = [key for key in self._panels if key in self._stale and self.posts[key].digest]
        return min(waiting, key=lambda key: self._panels[key].deadline is None, default=None)

    def _next_thumbs(self) -> str | None:
        for key, panel in self._panels.items():
            if panel.thumbs and self.posts[key].digest and not self.posts[key].thumbs:
                return key
        return None

    def _next_whisper(self) -> str | None:
        return next(iter(self._whispers), None)

    async def _post(self, key: str) -> None:
        panel, post, again = self._panels[key], self.posts[key], key in self._maybe_sent
        if not again:
            self._maybe_sent.append(key)
        found = await self._chat.find(self._place, panel, post.nonce, post.since) if again else ()
        arrived = next((message for message in found if not self.key_of(message)), None)
        post.message = arrived or await _past_filters(
            panel, lambda version: self._chat.post(self._place, version, post.nonce)
        )
        self._maybe_sent.remove(key)
        # If an earlier try arrived, it may show an earlier version, and an edit must follow.
        post.nonce, post.since, post.digest = "", 0, UNKNOWN if again else digest_of(panel)
        self.quotes += [(reference, post.message) for reference in panel.shows if post.message]
        self._tried()
        self._listener.posted()
        self._sent(key, None if again else panel)

    async def _edit(self, key: str) -> None:
        panel, post = self._panels[key], self.posts[key]
        digest, message = digest_of(panel), post.message
        if message and digest != post.digest:
            try:
                await _past_filters(panel, lambda p: self._chat.edit(self._place, message, p))
            except MessageLostError:
                # Play needs the live panel. Anything else was deleted on purpose, and stays so.
                if panel.deadline and key in self._live:
                    self.posts[key] = self._new_post(f"after/{message}")
                    return
                post.message = None
            if post.has_old_digest:
                self._listener.posted()  # Or every start would edit it again.
            post.digest = digest
        self._sent(key, panel)

    def _sent(self, key: str, panel: Panel | None) -> None:
        if self._panels[key] == panel:
            self._stale.discard(key)
            self._forget_retired()
        if key in self._prompt:
            self._prompt.remove(key)
            if not self._prompt:
                self._listener.prompt_delivered()

    async def _offer_thumbs(self, key: str) -> None:
        post = self.posts[key]
        try:
            if post.message:
                await self._chat.offer_thumbs(self._place, post.message)
        except (BlockedError, MessageLostError, ChannelLostError):
            log.info("%s: could not add thumbs; players can add their own", self._chat.platform)
        post.thumbs = True
        if not self._next_thumbs():
            self._listener.posted()

    async def _whisper(self, person: str) -> None:
        try:
            await self._chat.whisper(person, self._whispers.pop(person))
        except (BlockedError, ChannelLostError):
            self._closed_dms.append(person)
        except ChatError as error:
            log.info("%s: a DM was not sent (%s)", self._chat.platform, error)


def _ever_plainer(panel: Panel) -> Iterator[Panel]:
    yield panel
    tried = [panel]
    for source in Source:
        if (version := panel.withheld(source)) not in tried:
            tried.append(version)
            yield version


async def _past_filters(panel: Panel, send: Callable[[Panel], Awaitable[T]]) -> T | None:
    """One blocked story must not stop the round: try again with less of what people typed."""
    for version in _ever_plainer(panel):
        try:
            return await send(version)
        except BlockedError as error:
            log.warning("A message was refused (%s)", error)
    return None
