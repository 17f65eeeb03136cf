"""Keeps appointments: the Daily's post, a game's invitation and reminder, the weekly recap."""

import heapq
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.coordinator.context import PlatformContext
from bot.faults import log, log_fault
from bot.ports.club import Appointment
from bot.ports.store import StoreError
from bot.ports.timekeeper import Timer

A_SECOND = 8
"""Of each kind. Thousands may fall at one minute, and Discord allows a bot 50 calls a second."""
_LOOK_AGAIN = 15 * 60
"""A timer does not notice the machine's clock being set."""
_RETRY = 60

Key = tuple[str, str, str]


def _key(appointment: Appointment) -> Key:
    return appointment.place.community, appointment.kind, appointment.subject


class Agenda:
    """Owns one platform's appointments, and the one timer for the earliest.

    Whatever keeps one saves the next, or removes it, before it posts. So nothing is posted twice.
    """

    def __init__(
        self, context: PlatformContext, keep: Callable[[Appointment], Awaitable[None]]
    ) -> None:
        self._context, self._keep = context, keep
        self._appointments: dict[Key, Appointment] = {}
        self._times: list[tuple[float, Key]] = []
        self._due: defaultdict[str, deque[Appointment]] = defaultdict(deque)
        self._timer: Timer | None = None

    async def start(self) -> None:
        context = self._context
        for one in await context.store.club.appointments(context.chat.platform):
            if context.partition.owns(one.place.community):
                self._watch(one)

    def get(self, community: str, kind: str, subject: str = "") -> Appointment | None:
        return self._appointments.get((community, kind, subject))

    def of(self, community: str) -> list[Appointment]:
        return [one for key, one in self._appointments.items() if key[0] == community]

    async def put(self, appointment: Appointment) -> None:
        await self._context.store.club.save_appointment(appointment)
        self._watch(appointment)

    async def note_progress(self, appointment: Appointment, note: str) -> bool:
        """While it is being kept, so that a restart goes on from there. False if it has gone."""
        if stands := self._appointments.get(_key(appointment)) is appointment:
            await self._context.store.club.save_appointment(replace(appointment, note=note))
        return stands

    async def remove(self, appointment: Appointment) -> None:
        await self._context.store.club.remove_appointment(appointment)
        self._appointments.pop(_key(appointment), None)

    def _watch(self, appointment: Appointment) -> None:
        self._appointments[_key(appointment)] = appointment
        heapq.heappush(self._times, entry := (appointment.due_at, _key(appointment)))
        if self._times[0] is entry:
            self._set_timer()

    def _set_timer(self) -> None:
        time = self._context.time
        if self._timer:
            self._timer.cancel()
        if self._times and not self._context.closing:
            self._timer = time.call_at(min(self._times[0][0], time.now() + _LOOK_AGAIN), self._look)

    def _look(self) -> None:
        time, last = self._context.time, None
        while self._times and self._times[0][0] <= time.now():
            due_at, key = entry = heapq.heappop(self._times)
            appointment = self._appointments.get(key)
            if appointment and appointment.due_at == due_at and entry != last:
                (queue := self._due[appointment.kind]).append(appointment)
                if len(queue) == 1:
                    time.spawn(self._work_through(queue))
            last = entry
        self._set_timer()

    async def _work_through(self, queue: deque[Appointment]) -> None:
        time = self._context.time
        while queue and not self._context.closing:
            time.spawn(self._try(queue[0]))
            if len(queue) > 1:
                await time.sleep(1 / A_SECOND)
            queue.popleft()

    async def _try(self, appointment: Appointment) -> None:
        def is_unchanged() -> bool:
            return self._appointments.get(_key(appointment)) is appointment

        is_heard = self._context.hears(appointment.place)
        wait = _RETRY if is_heard else 1  # At every start it is a moment before it is connected.
        try:
            if is_unchanged() and is_heard:
                await self._keep(appointment)
        except StoreError as error:
            log.error("An appointment must wait for the database: %s", error)
        except Exception as error:
            log_fault(f"keeping an appointment ({appointment.kind})", error)
            wait = _LOOK_AGAIN
        if is_unchanged():
            self._watch(replace(appointment, due_at=self._context.time.now() + wait))
