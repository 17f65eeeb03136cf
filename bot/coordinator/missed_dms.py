"""Reading back the DMs that players sent while the bot could not hear them."""

import heapq
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.coordinator.coordinator import Coordinator
from bot.coordinator.table.table import Table
from bot.engine.game import Game
from bot.engine.timing import CLOCKS_DIFFER
from bot.faults import log
from bot.ports.chat import ChatError, RefusedError
from bot.ports.events import DirectMessage
from bot.ports.store import StoreError
from bot.retry import retry_delay

DMS_REMEMBERED_FOR = 14 * 24 * 3600
"""How long a DM's id is kept. An older DM is not read back, as it may have been handled."""
LONGEST_HOLD = 5 * 60
"""The most seconds that a phase waits for missed DMs. Any read after it closes are handed back."""
_TABLES_AT_ONCE = 4
_TRIES = 6
_OVERTAKEN_WITHIN = 60
"""The seconds before a phase in which a guess may have been sent, and overtaken by another's."""


@dataclass(order=True, slots=True)
class _Reading:
    """The DMs that are to be read for one game. The game with the nearest deadline goes first."""

    deadline: float
    players: Sequence[str] = field(compare=False)
    since: float = field(compare=False)
    done: Callable[[], None] = field(compare=False)

    @classmethod
    def of(cls, game: Game, done: Callable[[], None]) -> "_Reading":
        look_back = _OVERTAKEN_WITHIN if game.against_the_clock else CLOCKS_DIFFER
        since = game.this_phase.began_at - look_back
        return cls(game.clock.deadline, game.roster.people(), since, done)


class MissedDms:
    def __init__(
        self, coordinator: Coordinator, answer: Callable[[DirectMessage], Awaitable[None]]
    ) -> None:
        self._coordinator, self._context, self._answer = coordinator, coordinator.context, answer
        self._waiting: list[_Reading] = []
        self._workers = 0

    def is_caught_up(self) -> bool:
        return not self._workers and not self._coordinator.saved_games.waiting

    def read_back(self, tables: Iterable[Table]) -> None:
        """Read the DMs that these tables have missed, and those for other processes' tables."""
        time = self._context.time
        readings = []
        for table in tables:
            game, gap = table.game, table.gap
            if gap and not gap.is_read:
                readings.append(_Reading.of(game, partial(table.dms_were_read, gap)))
            elif game.against_the_clock and game.started and not game.ending:
                readings.append(_Reading.of(game, lambda: None))
        self._queue(readings)
        give_up_at = time.now() + LONGEST_HOLD
        self._context.agenda.at(
            ("stop holding for DMs", give_up_at), give_up_at, self._stop_holding
        )
        if self._context.partition.home and self._context.partition.receives_dms:
            self._workers += 1
            time.spawn(self._queue_remote_tables())

    async def _queue_remote_tables(self) -> None:
        try:
            tables = await self._coordinator.remote_tables.every_remote_table()
        finally:
            self._workers -= 1
        self._queue(_Reading.of(t.game, lambda: None) for t in tables if t.game.phase.takes_dms)

    def _queue(self, readings: Iterable[_Reading]) -> None:
        for reading in readings:
            heapq.heappush(self._waiting, reading)
        for _ in range(min(_TABLES_AT_ONCE - self._workers, len(self._waiting))):
            self._workers += 1
            self._context.time.spawn(self._work())

    async def _stop_holding(self) -> None:
        since = self._context.time.now() - LONGEST_HOLD + 1
        for table in list(self._coordinator.index.by_game.values()):
            if (gap := table.gap) and not gap.is_read and gap.ended_at <= since:
                log.warning("The game %s goes on before its DMs were read back.", table.game.id)
                table.dms_were_read(gap)

    async def _work(self) -> None:
        try:
            while self._waiting and not self._context.closing:
                reading = heapq.heappop(self._waiting)
                try:
                    await self._read(reading)
                except StoreError as error:
                    log.error("A game's DMs were not read back: %s", error)
                finally:
                    reading.done()
        finally:
            self._workers -= 1

    async def _read(self, reading: _Reading) -> None:
        """Fetch all of a game's missed DMs, and then play them in the order they were sent."""
        context = self._context
        oldest = context.time.now() - DMS_REMEMBERED_FOR
        since = max(reading.since, oldest, await context.store.people.dms_recorded_since())
        found = [dm for player in reading.players for dm in await self._dms_of(player, since)]
        for dm in sorted(found, key=lambda dm: dm.sent_at or 0):
            if not context.closing:
                await self._answer(dm)

    async def _dms_of(self, player: str, since: float) -> Sequence[DirectMessage]:
        for failures in range(1, _TRIES + 1):
            try:
                return await self._context.chat.read_dms(player, since)
            except RefusedError:
                break
            except ChatError:
                await self._context.time.sleep(retry_delay(failures + 1))
        return ()
