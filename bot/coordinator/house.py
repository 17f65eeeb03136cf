"""What the tables on one platform share."""

from dataclasses import dataclass, field

from bot.events import Place
from bot.faults import log
from bot.panels import Panel
from bot.ports import Chat, ChatError, Store
from bot.recent import Recent
from bot.timekeeper import Timekeeper


@dataclass(slots=True)
class House:
    chat: Chat
    store: Store
    time: Timekeeper
    offline_since: float | None = None
    """While the bot cannot hear the platform, no clock runs out."""
    closing: bool = False
    _shared_at: Recent[float] = field(default_factory=Recent)

    def may_share(self, place: Place) -> bool:
        """Once a minute in each channel, so that nobody can flood it through the bot."""
        if self.time.now() < self._shared_at.get(place, -60) + 60:
            return False
        self._shared_at[place] = self.time.now()
        return True

    def announce(self, place: Place, panel: Panel, nonce: str) -> None:
        """Post a notice that belongs to no game. It is tried once."""

        async def post() -> None:
            try:
                await self.chat.post(place, panel, nonce)
            except ChatError as error:
                log.warning("%s: a notice was not posted (%s)", self.chat.platform, error)

        self.time.spawn(post())
