"""Knows when a table may have missed a vote, and sees that no jury closes without it."""

from collections.abc import Callable
from typing import Protocol

from bot.coordinator.context import PlatformContext
from bot.coordinator.delivery.recount import Recount
from bot.engine import engine
from bot.engine.game import Game
from bot.engine.phase import Moment
from bot.ports.events import Place


class Voting(Protocol):
    game: Game
    place: Place
    context: PlatformContext

    def message_of(self, key: str) -> str | None: ...
    def apply_system_change(self, act: Callable[[Moment], None]) -> None: ...


class VoteSync:
    __slots__ = ("_recount", "_table", "_unsure")

    def __init__(self, table: Voting) -> None:
        self._table = table
        self._recount: Recount | None = None
        self._unsure = False

    @property
    def is_counting(self) -> bool:
        return self._recount is not None

    @property
    def holds_juries(self) -> bool:
        """Whether a jury must be read back before it may close."""
        context = self._table.context
        deaf = context.chat.drops_reactions or not context.hears(self._table.place)
        return deaf or self._unsure or self.is_counting

    def may_have_missed_votes(self) -> None:
        self._unsure = True

    def heard(self, key: str, person: str) -> None:
        if self._recount:
            self._recount.fresher[key].add(person)

    def recount(self, then: Callable[[], None] = lambda: None) -> bool:
        """Read the open juries back, and close them if they are due. False if there is no need."""
        table = self._table
        keys = engine.open_juries(table.game)
        messages = {key: message for key in keys if (message := table.message_of(key))}
        step, closing = table.game.step, engine.is_due(table.game)

        def apply(recount: Recount, at: Moment) -> None:
            for key, thumbs in recount.read.items():
                engine.recount(table.game, key, thumbs, recount.fresher[key])
            if closing and table.game.step == step and engine.is_due(table.game):
                engine.advance(table.game, at)

        def finish(recount: Recount) -> None:
            if self._recount is recount:
                self._recount = None
                self._unsure |= bool(recount.unread) and not closing
                table.apply_system_change(lambda at: apply(recount, at))
            then()

        if not (messages or closing):
            return False
        # A message still being posted may have votes on it too.
        self._unsure = len(messages) < len(keys) and not closing
        self._recount = Recount(table.context, table.place, messages, finish)
        return True
