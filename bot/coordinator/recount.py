"""Reading a jury's reactions back from the platform, in case some never arrived."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from bot.coordinator.house import House
from bot.events import Place
from bot.faults import log
from bot.ports import BlockedError, ChannelLostError, ChatError, MessageLostError

_PATIENCE = 20
_RETRY = 1

Thumbs = Mapping[str, Sequence[str]]


class Recount:
    """Calls `finish` once: when every message is read, or when that has taken too long."""

    def __init__(
        self,
        house: House,
        place: Place,
        messages: Mapping[str, str],
        finish: Callable[["Recount"], None],
    ) -> None:
        self.read: dict[str, Thumbs] = {}
        self.unread = dict(messages)
        self.fresher: dict[str, set[str]] = defaultdict(set)
        """Who reacted during the recount. Their event may be newer than what was read."""
        self._finish: Callable[[Recount], None] | None = finish
        self._timer = house.time.call_at(house.time.now() + _PATIENCE, self._end)
        house.time.spawn(self._read(house, place))

    async def _read(self, house: House, place: Place) -> None:
        while self.unread and self._finish:
            key, message = next(iter(self.unread.items()))
            try:
                self.read[key] = await house.chat.read_thumbs(place, message)
            except ChatError as error:
                log.warning("%s: votes were not read back (%s)", house.chat.platform, error)
                if not isinstance(error, BlockedError | ChannelLostError | MessageLostError):
                    await house.time.sleep(_RETRY)
                    continue
            del self.unread[key]
        self._end()

    def _end(self) -> None:
        self._timer.cancel()
        finish, self._finish = self._finish, None
        if finish:
            finish(self)
