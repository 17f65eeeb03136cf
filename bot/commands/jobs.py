"""Work that a feature does by itself in each community, at times that it chooses."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.commands.scope import Change, Scope, Services
from bot.faults import log, log_fault
from bot.ports.chat import ChatError
from bot.ports.events import Place
from bot.ports.notices import DueJob
from bot.ports.store import StoreError

_RETRY_AFTER, _RETRY_AFTER_A_FAULT = 10, 15 * 60


@dataclass(frozen=True, slots=True)
class Job:
    next_run: Callable[[Change, float], float | None]
    """The function that gives the first run after a time, or None, from settings and schedules."""
    run: Callable[[Scope], Awaitable[None]]
    """The job's work. A kill can make it run twice, so it must key its notices by their purpose."""
    runs_after_changes: bool = False
    """Whether the job also runs at once after a change to a community that has schedules."""


class Jobs:
    """Keeps each job's next run on disk and on the agenda. A run that was missed comes late."""

    def __init__(self, jobs: Mapping[str, Job]) -> None:
        self._jobs = jobs
        self._due: dict[tuple[str, str], DueJob] = {}

    async def start(self, services: Services) -> None:
        context = services.coordinator.context
        for due in await context.store.jobs.due(context.chat.platform):
            if context.partition.owns(due.community) and due.name in self._jobs:
                self._put_on_agenda(services, due.community, due.name, due.due_at)

    async def plan(self, scope: Scope, change: Change) -> None:
        """Work out every job's next run from these settings and schedules."""
        for name, job in self._jobs.items():
            due = self._due.get((scope.place.community, name))
            if job.runs_after_changes and change.schedules:
                await self._save(scope, name, scope.now)
            elif due is None or due.due_at > scope.now:  # One that is due now must still run.
                due_at = job.next_run(change, scope.now)
                if due_at != (due and due.due_at):
                    await self._save(scope, name, due_at)

    async def run_soon(self, scope: Scope, name: str) -> None:
        """Have a job run once the caller's transaction is committed, even if a kill comes first."""
        await self._save(scope, name, scope.now)

    async def plan_if_new(self, scope: Scope, name: str) -> None:
        """Plan a job that needs no settings, in a community that may never have changed any."""
        if (scope.place.community, name) not in self._due:
            current = Change(await scope.settings(), {})
            await self._save(scope, name, self._jobs[name].next_run(current, scope.now))

    async def _save(self, scope: Scope, name: str, due_at: float | None) -> None:
        community = scope.place.community
        await scope.store.jobs.save(community, name, due_at)
        scope.store.after_commit(
            partial(self._put_on_agenda, scope.services, community, name, due_at)
        )

    def _put_on_agenda(
        self, services: Services, community: str, name: str, due_at: float | None, delay: float = 0
    ) -> None:
        context, key = services.coordinator.context, ("job", community, name)
        if due_at is None:
            self._due.pop((community, name), None)
            context.agenda.cancel(key)
            return
        due = self._due[community, name] = DueJob(community, name, due_at)
        context.agenda.at(
            key,
            context.time.now() + delay if delay else due_at,
            partial(self._run, services, due),
            lane=f"job {name}",
            only_if=partial(context.hears, Place(community, "")),
        )

    async def _run(self, services: Services, due: DueJob) -> None:
        scope, job = Scope(services, Place(due.community, "")), self._jobs[due.name]
        began = scope.now
        try:
            await job.run(scope)
            community = await scope.community()
            async with community.changing:
                if self._due.get((due.community, due.name)) is due:  # No change has replanned it.
                    current = Change(community.settings, dict(community.schedules))
                    await self._save(scope, due.name, job.next_run(current, began))
        except (StoreError, ChatError) as error:
            log.warning("The job %s is to be tried again: %s", due.name, error)
            self._put_on_agenda(services, *due, delay=_RETRY_AFTER)
        except Exception as error:
            log_fault(f"running the job {due.name}", error)
            self._put_on_agenda(services, *due, delay=_RETRY_AFTER_A_FAULT)
