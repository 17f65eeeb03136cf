"""`Dispatcher` and `Resources`, with the names that their arguments and methods had in 0.1.0."""

from collections.abc import Mapping

from bot.dispatcher import Dispatcher, Partition, Resources
from bot.packs.reader import Pack
from bot.ports.chat import Chat
from bot.ports.metrics import Metrics
from bot.ports.store import Store
from bot.ports.timekeeper import Timekeeper


class Premises(Resources):
    meter = property(lambda self: self.metrics)

    def __init__(
        self, store: Store, packs: Mapping[str, Pack] | None = None, meter: Metrics | None = None
    ) -> None:
        super().__init__(store, packs or {}, meter or Metrics())


class Reception(Dispatcher):
    shrugs_off, take_attendance = Dispatcher.filter_chat, Dispatcher.sync_communities

    def __init__(
        self, chat: Chat, premises: Resources, time: Timekeeper, share: Partition | None = None
    ) -> None:
        super().__init__(chat, premises, time, share)
