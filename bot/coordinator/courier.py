"""Brings a channel into line with a game's panels, by posting and editing the difference."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from pydantic import BaseModel, TypeAdapter

from bot.events import Place
from bot.faults import log, log_fault
from bot.panels import Panel
from bot.ports import BlockedError, ChannelLostError, Chat, ChatError, MessageLostError
from bot.text import Source
from bot.timekeeper import Timekeeper

T = TypeVar("T")

_LONGEST_WAIT = 30


class Post(BaseModel):
    message: str | None
    """None if the platform would not take the panel in any form."""
    digest: str
    thumbs: bool = False
    copy_number: int = 0


POSTS = TypeAdapter(dict[str, Post])


class Sender(Protocol):
    def posted(self) -> None: ...
    def prompt_delivered(self) -> None: ...
    def channel_lost(self, error: ChannelLostError) -> None: ...
    def delivery_delayed(self) -> None: ...
    def all_delivered(self) -> None: ...


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()


class Courier:
    """Posts, edits, thumbs and DMs each have a lane, so a slow one holds up no other.

    A lane is a task that runs only while it has work. It always sends the newest version of a
    panel, so a burst of changes becomes one edit.
    """

    def __init__(
        self,
        game_id: str,
        place: Place,
        chat: Chat,
        time: Timekeeper,
        sender: Sender,
        posts: dict[str, Post],
    ) -> None:
        self._game_id, self._place, self._chat, self._time = game_id, place, chat, time
        self._sender = sender
        self.posts = posts
        self.sightings: list[tuple[str, str]] = []
        """Entries and the messages that quote them, until the table has saved them."""
        self._panels: dict[str, Panel] = {}
        self._live: set[str] = set()
        self._first_step: dict[str, int] = {}
        """Part of the nonce, or a panel that comes back would be taken for a repeated post."""
        self._stale: set[str] = set()
        self._owed: set[str] = set()
        self._whispers: dict[str, Panel] = {}
        self._closed_dms: set[str] = set()
        self._reposts: dict[str, int] = {}
        self._busy: set[str] = set()
        self._stopped = False

    def show(self, panels: Sequence[Panel], step: int, *, new_prompt: bool) -> None:
        """A panel that has dropped out of the list is closed, and then forgotten."""
        self._live = {panel.key for panel in panels}
        for key in self._live:
            self._first_step.setdefault(key, step)
        retired = [panel.closed() for key, panel in self._panels.items() if key not in self._live]
        for panel in (*retired, *panels):
            if self._panels.get(panel.key) != panel:
                self._panels[panel.key] = panel
                self._stale.add(panel.key)
        if new_prompt:
            self._owed = {p.key for p in panels if p.key not in self.posts or p.deadline}
            self._owed &= self._stale
            if not self._owed:
                self._sender.prompt_delivered()
        self._tidy_up()
        self._wake()

    def whisper(self, panels: Mapping[str, Panel]) -> None:
        """Replaces any DMs still waiting, which the game has moved past."""
        self._whispers = {p: panel for p, panel in panels.items() if p not in self._closed_dms}
        self._wake()

    def stop(self) -> None:
        self._stopped = True

    @property
    def is_idle(self) -> bool:
        return not self._busy

    @property
    def is_posting(self) -> bool:
        return self._next_post() is not None

    def key_of(self, message: str) -> str | None:
        return next((key for key, post in self.posts.items() if post.message == message), None)

    def _tidy_up(self) -> None:
        for key in {*self._panels, *self.posts} - self._live - self._stale:
            self._panels.pop(key, None)
            self._first_step.pop(key, None)
            self.posts.pop(key, None)

    def _wake(self) -> None:
        lanes = {
            "posting": (self._next_post, self._post),
            "editing": (self._next_edit, self._edit),
            "adding thumbs": (self._next_thumbs, self._offer_thumbs),
            "sending DMs": (self._next_whisper, self._whisper),
        }
        for lane, (find, do) in lanes.items():
            if lane not in self._busy and not self._stopped and find():
                self._busy.add(lane)
                self._time.spawn(self._run(lane, find, do))

    async def _run(
        self, lane: str, find: Callable[[], str | None], do: Callable[[str], Awaitable[None]]
    ) -> None:
        wait = 1
        while not self._stopped and (job := find()):
            try:
                await do(job)
            except ChannelLostError as error:
                self._sender.channel_lost(error)
            except Exception as error:
                if isinstance(error, ChatError):
                    log.warning("%s: %s failed (%s); retrying", self._chat.platform, lane, error)
                else:
                    log_fault(lane, error)
                self._sender.delivery_delayed()
                await self._time.sleep(wait)
                wait = min(wait * 2, _LONGEST_WAIT)
            else:
                wait = 1
                self._wake()
        self._busy.discard(lane)
        if not self._busy:
            self._sender.all_delivered()

    def _next_post(self) -> str | None:
        return next((key for key in self._panels if key not in self.posts), None)

    def _next_edit(self) -> str | None:
        """The live panel first: it is the one that players are waiting on."""
        waiting = [key for key in self._panels if key in self._stale and key in self.posts]
        return min(waiting, key=lambda key: self._panels[key].deadline is None, default=None)

    def _next_thumbs(self) -> str | None:
        for key, panel in self._panels.items():
            if panel.thumbs and key in self.posts and not self.posts[key].thumbs:
                return key
        return None

    def _next_whisper(self) -> str | None:
        return next(iter(self._whispers), None)

    async def _post(self, key: str) -> None:
        panel, copy = self._panels[key], self._reposts.get(key, 0)
        nonce = _digest(f"{self._game_id}/{key}/{self._first_step[key]}/{copy}")
        message = await _past_filters(panel, lambda p: self._chat.post(self._place, p, nonce))
        self.posts[key] = Post(message=message, digest=_digest(repr(panel)), copy_number=copy)
        self._reposts.pop(key, None)
        self.sightings += [(reference, message) for reference in panel.shows if message]
        self._sender.posted()
        self._sent(key, panel)

    async def _edit(self, key: str) -> None:
        panel, post = self._panels[key], self.posts[key]
        digest, message = _digest(repr(panel)), post.message
        if message and digest != post.digest:
            try:
                await _past_filters(panel, lambda p: self._chat.edit(self._place, message, p))
            except MessageLostError:
                # Play needs the live panel. Anything else was deleted on purpose, and stays so.
                if panel.deadline and key in self._live:
                    self._reposts[key] = self.posts.pop(key).copy_number + 1
                    return
                post.message = None
            post.digest = digest
        self._sent(key, panel)

    def _sent(self, key: str, panel: Panel) -> None:
        if self._panels[key] == panel:
            self._stale.discard(key)
            self._tidy_up()
        if key in self._owed:
            self._owed.discard(key)
            if not self._owed:
                self._sender.prompt_delivered()

    async def _offer_thumbs(self, key: str) -> None:
        post = self.posts[key]
        try:
            if post.message:
                await self._chat.offer_thumbs(self._place, post.message)
        except (BlockedError, MessageLostError, ChannelLostError):
            log.info("%s: could not add thumbs; players can add their own", self._chat.platform)
        post.thumbs = True

    async def _whisper(self, person: str) -> None:
        try:
            await self._chat.whisper(person, self._whispers.pop(person))
        except (BlockedError, ChannelLostError):
            self._closed_dms.add(person)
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
