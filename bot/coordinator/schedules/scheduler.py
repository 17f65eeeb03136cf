"""Opens scheduled tables when their time comes."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from bot.coordinator.context import PlatformContext
from bot.coordinator.schedules.recurrence import next_time
from bot.faults import log
from bot.ports.store import Schedule, StoreError
from bot.ports.timekeeper import Timer
from bot.retry import retry_delay

_LATEST = 5 * 60
"""A start that was missed by more than this is not made up."""
_ZONES_SHIFT = 6 * 3600
_LOOK_AGAIN = 15 * 60
"""A timer does not notice the machine's clock being set, or a laptop asleep."""


def _by_todays_zone_data(schedule: Schedule) -> Schedule:
    """Work the stored start out again, since its zone's rules may have changed since."""
    start = next_time(schedule.days, schedule.time, schedule.zone, schedule.next_at - _ZONES_SHIFT)
    is_the_same_day = start is not None and abs(start - schedule.next_at) < _ZONES_SHIFT
    return replace(schedule, next_at=start) if start and is_the_same_day else schedule


class Scheduler:
    def __init__(
        self, context: PlatformContext, open_table: Callable[[Schedule], Awaitable[None]]
    ) -> None:
        self._context, self._open_table = context, open_table
        self._schedules: dict[str, Schedule] = {}
        self._timers: dict[str, Timer] = {}

    async def start(self) -> None:
        for schedule in await self._context.store.communities.schedules(
            self._context.chat.platform
        ):
            if self._context.partition.owns(schedule.place.community):
                self._watch(_by_todays_zone_data(schedule))

    @property
    def schedules(self) -> Mapping[str, Schedule]:
        return self._schedules

    def of(self, community: str) -> list[Schedule]:
        ours = (one for one in self._schedules.values() if one.place.community == community)
        return sorted(ours, key=lambda one: (one.days, one.time, one.id))

    async def add(self, schedule: Schedule) -> None:
        await self._context.store.communities.save_schedule(schedule)
        self._watch(schedule)

    async def cancel(self, schedule_id: str) -> None:
        await self._context.store.communities.remove_schedule(schedule_id)
        self._forget(schedule_id)

    def _forget(self, schedule_id: str) -> None:
        self._schedules.pop(schedule_id, None)
        if timer := self._timers.pop(schedule_id, None):
            timer.cancel()

    def _watch(self, schedule: Schedule, failures: int = 0) -> None:
        time = self._context.time

        def look() -> None:
            time.spawn(self._look(schedule, failures))

        self._schedules[schedule.id] = schedule
        when = min(schedule.next_at, time.now() + _LOOK_AGAIN)
        if failures:
            when = time.now() + retry_delay(failures)
        self._timers[schedule.id] = time.call_at(when, look)

    async def _look(self, schedule: Schedule, failures: int) -> None:
        context, now = self._context, self._context.time.now()
        if context.closing or schedule.id not in self._schedules:
            return
        if now < schedule.next_at or not context.hears(schedule.place):
            self._watch(schedule, 0 if now < schedule.next_at else failures + 1)
            return
        next_at = next_time(schedule.days, schedule.time, schedule.zone, now)
        following, store = replace(schedule, next_at=next_at or 0), context.store.communities
        try:
            # The next time is saved first, so that no crash can make this one fire twice.
            await (
                store.save_schedule(following) if next_at else store.remove_schedule(schedule.id)
            )
        except StoreError as error:
            log.error("A schedule could not be saved: %s", error)
            self._watch(schedule, failures + 1)
            return
        if schedule.id in self._schedules:
            if next_at:
                self._watch(following)
            else:
                self._forget(schedule.id)
            if now - schedule.next_at <= _LATEST:
                await self._open_table(schedule)
