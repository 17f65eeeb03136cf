"""Bringing the live panel back to the bottom when chat has buried it."""

from bot.coordinator.alarm import Alarm
from bot.coordinator.delivery.outbox import Outbox
from bot.ports.timekeeper import Timekeeper

BURIED_UNDER = 6
"""The number of later messages that bury a panel, which is about a phone's screen."""
SECONDS_BETWEEN = 20
_NEARLY_OVER = 3
_WATCHED_FOR = 15 * 60
"""The seconds into a phase after which its panel stops moving down.

An older phase has been abandoned, and must not follow the conversation around all day.
"""


class InSight:
    """Moves a game's live panel to the bottom of the channel when chat has buried it."""

    __slots__ = ("_began_at", "_due_at", "_outbox", "_time", "_waiting")

    def __init__(self, outbox: Outbox, time: Timekeeper) -> None:
        self._outbox, self._time = outbox, time
        self._began_at, self._due_at, self._waiting = time.now(), 0.0, False

    def new_phase(self) -> None:
        self._began_at = self._time.now()
        self.check()

    def check(self) -> None:
        """Move the live panel down if it is buried, or set a timer if it moved too recently.

        This runs at every message in the channel, so the cheap tests come first.
        """
        if self._waiting or (now := self._time.now()) >= self._began_at + _WATCHED_FOR:
            return
        panel = self._outbox.buried(BURIED_UNDER)
        deadline = panel and panel.deadline
        if not (panel and deadline) or deadline.distant or now >= deadline.at - _NEARLY_OVER:
            return
        if now < self._due_at:
            self._waiting = True
            Alarm(self._time, self._wake).set((self._due_at, None))
        else:
            self._due_at = now + SECONDS_BETWEEN
            self._outbox.move_down(panel.key)

    def _wake(self, when: float, reason: None) -> None:
        self._waiting, self._due_at = False, 0
        self.check()
