"""Telling other processes whether DMs are being heard, so that their phases can wait for them."""

from collections.abc import Callable
from contextlib import suppress

from bot.coordinator.coordinator import Coordinator
from bot.coordinator.missed_dms import LONGEST_HOLD
from bot.ports.store import StoreError

_BEAT_EVERY, _SILENT_AFTER = 1, 3


class DmHeartbeat:
    """Tells the processes on a platform whether DMs are being heard.

    The process that receives DMs beats while it has none to read back. The others listen.
    """

    def __init__(self, coordinator: Coordinator, is_caught_up: Callable[[], bool]) -> None:
        self._coordinator, self._context = coordinator, coordinator.context
        self._is_caught_up = is_caught_up

    def start(self) -> None:
        if self._context.partition.home:
            self._context.agenda.every("DM heartbeat", _BEAT_EVERY, self._beat_or_listen)

    async def _beat_or_listen(self) -> None:
        context, time = self._context, self._context.time
        with suppress(StoreError):
            if not context.partition.receives_dms:
                silence = time.now() - await context.store.mail.dms_heard_at(context.chat.platform)
                self._set_waiting(_SILENT_AFTER < silence < LONGEST_HOLD)
            elif context.hears_dms and self._is_caught_up():
                await context.store.mail.note_dms_heard(context.chat.platform, time.now())

    def _set_waiting(self, is_waiting: bool) -> None:
        was_waiting, self._context.dms_unheard_elsewhere = (
            self._context.dms_unheard_elsewhere,
            is_waiting,
        )
        if was_waiting and not is_waiting:
            for table in list(self._coordinator.index.by_game.values()):
                table.close_if_due()
