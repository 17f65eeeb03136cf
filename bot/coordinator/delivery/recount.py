"""Reading a jury's reactions back from the platform, in case some never arrived."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from bot.coordinator.context import PlatformContext
from bot.faults import log
from bot.ports.chat import BlockedError, ChannelLostError, ChatError, MessageLostError
from bot.ports.events import Place

_PATIENCE = 20
_RETRY = 1

Thumbs = Mapping[str, Sequence[str]]


class Recount:
    """Calls `finish` once: when every message is read, or when that has taken too long."""

    def __init__(
        self,
        context: PlatformContext,
        place: Place,
        messages: Mapping[str, str],
        finish: Callable[["Recount"], None],
    ) -> None:
        self.read: dict[str, Thumbs] = {}
        self.unread = dict(messages)
        self.fresher: dict[str, set[str]] = defaultdict(set)
        """Who reacted during the recount. Their event may be newer than what was read."""
        self._finish: Callable[[Recount], None] | None = finish
        self._timer = context.time.call_at(context.time.now() + _PATIENCE, self._end)
        context.time.spawn(self._read(context, place))

    async def _read(self, context: PlatformContext, place: Place) -> None:
        while self.unread and self._finish:
            key, message = next(iter(self.unread.items()))
            try:
                self.read[key] = await context.chat.read_thumbs(place, message)
            except ChatError as error:
                log.warning("%s: votes were not read back (%s)", context.chat.platform, error)
                if not isinstance(error, BlockedError | ChannelLostError | MessageLostError):
                    await context.time.sleep(_RETRY)
                    continue
            del self.unread[key]
        self._end()

    def _end(self) -> None:
        self._timer.cancel()
        finish, self._finish = self._finish, None
        if finish:
            finish(self)
