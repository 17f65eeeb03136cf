"""Reading a jury's reactions back from the platform, in case some never arrived."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.coordinator.alarm import Alarm
from bot.ports.chat import (
    Chat,
    ChatError,
    RefusedError,
)
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from bot.retry import retry_delay

_TIMEOUT = 20
_TIMEOUT_AFTER_A_GAP = 80
"""The seconds allowed for a recount after events were missed.

Votes are then likely to be missing, and every table is asking within the one rate limit.
"""


@dataclass(slots=True)
class Recount:
    unread: dict[str, str]
    """The ids of the messages whose thumbs are yet to be read, by panel key."""
    after_a_gap: bool
    read: dict[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    fresher: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The people who reacted during the recount, by panel key. Their event may be the newer."""
    over: bool = False


class VoteSync:
    """Tracks whether a vote may have been missed, and recounts the votes from the platform."""

    __slots__ = ("_chat", "_place", "_recount", "_time", "_unsure")

    def __init__(self, place: Place, chat: Chat, time: Timekeeper) -> None:
        self._place, self._chat, self._time = place, chat, time
        self._recount: Recount | None = None
        self._unsure = False

    @property
    def is_counting(self) -> bool:
        return self._recount is not None

    @property
    def is_unsure(self) -> bool:
        """Whether a jury must be read back before it may close."""
        return self._chat.drops_reactions or self._unsure or self.is_counting

    def may_have_missed_votes(self) -> None:
        self._unsure = True

    def heard(self, key: str, person: str) -> None:
        if self._recount:
            self._recount.fresher[key].add(person)

    def recount(
        self,
        juries: Mapping[str, str | None],
        done: Callable[[Recount | None], None],
        *,
        last: bool,
    ) -> None:
        """Start reading the juries' thumbs, and call `done` when all are read or time is up.

        `done` is given the recount, or None if a later recount took over.
        """
        after_a_gap = self._unsure or bool(self._recount and self._recount.after_a_gap)
        unread = {key: message for key, message in juries.items() if message}
        recount = self._recount = Recount(unread, after_a_gap)
        # A message still being posted may have votes on it too.
        self._unsure = len(recount.unread) < len(juries) and not last

        def finish() -> None:
            recount.over = True
            if newest := self._recount is recount:
                self._recount = None
                self._unsure |= bool(recount.unread) and not last
            done(recount if newest else None)

        async def read_all() -> None:
            failures = 0
            while recount.unread and self._recount is recount:
                if not await self._read_next(recount):
                    await self._time.sleep(retry_delay(failures := failures + 1, longest=2))
            time_limit.set(None)
            if not recount.over:
                finish()

        timeout = _TIMEOUT_AFTER_A_GAP if after_a_gap else _TIMEOUT
        time_limit = Alarm[None](self._time, lambda when, reason: finish())
        time_limit.set((self._time.now() + timeout, None))
        self._time.spawn(read_all())

    async def _read_next(self, recount: Recount) -> bool:
        """Read the thumbs on one unread message. Return False if that should be tried again."""
        key, message = next(iter(recount.unread.items()))
        try:
            recount.read[key] = await self._chat.read_thumbs(self._place, message)
        except ChatError as error:
            if not isinstance(error, RefusedError):
                return False
        del recount.unread[key]
        return True
