"""The scope of a command or a job: one place in one community, and the services behind it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bot.coordinator.community import Community, CommunitySettings
from bot.coordinator.context import PlatformContext
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.notices.notices import Notices
from bot.ports.communities import Schedule
from bot.ports.events import Person, Place
from bot.ports.store import Store
from bot.recent import Held, Throttle

if TYPE_CHECKING:
    from bot.commands.jobs import Jobs
    from bot.commands.run import Commands


@dataclass(slots=True)
class Services:
    """The objects that all the commands and jobs on one platform share."""

    coordinator: Coordinator
    commands: "Commands"
    jobs: "Jobs"
    command_limit: Throttle = field(default_factory=lambda: Throttle(30, 10))
    opening_limit: Throttle = field(default_factory=lambda: Throttle(8, 60))
    """The limit on commands that post in the channel, such as those that open a table."""
    share_limit: Throttle = field(default_factory=lambda: Throttle(1, 60))
    held: Held = field(default_factory=Held)


@dataclass(slots=True)
class Change:
    """A working copy of a community's settings and schedules."""

    settings: CommunitySettings
    schedules: dict[str, Schedule]

    def disown_schedules(self, owner: str) -> None:
        """Let a person's schedules go on, without that person being in charge of their games."""
        for schedule in [one for one in self.schedules.values() if one.owner == owner]:
            self.schedules[schedule.id] = replace(schedule, owner="")


@dataclass(frozen=True)
class Scope:
    """The place in which a command or a job runs, with access to its community and the store."""

    services: Services
    place: Place
    """Where the work happens. A job belongs to a whole community, so its channel is empty."""
    _communities: dict[str, Community] = field(
        default_factory=dict, compare=False, repr=False, kw_only=True
    )
    """The communities loaded so far, held so that the cache does not drop them between steps."""

    @property
    def coordinator(self) -> Coordinator:
        return self.services.coordinator

    @property
    def context(self) -> PlatformContext:
        return self.coordinator.context

    @property
    def store(self) -> Store:
        return self.context.store

    @property
    def notices(self) -> Notices:
        return self.coordinator.notices

    @property
    def now(self) -> float:
        return self.context.time.now()

    @property
    def reader(self) -> Person | None:
        """The person who asked for this, if anyone did."""
        return None

    def at(self, place: Place) -> "Scope":
        return Scope(self.services, place, _communities=self._communities)

    async def community(self) -> Community:
        name = self.place.community
        self._communities[name] = await self.coordinator.communities.of(name)
        return self._communities[name]

    async def settings(self) -> CommunitySettings:
        return (await self.community()).settings

    async def schedules(self) -> list[Schedule]:
        """Return the community's schedules, with the one that starts soonest first."""
        found = (await self.community()).schedules.values()
        return sorted(found, key=lambda one: (one.next_at, one.id))

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        """Yield the current settings and schedules to edit, and save all the edits or none.

        Whatever else the block writes is in the same transaction. Other changes wait for it, so
        it must not call the platform. Jobs are then planned again, and live notices redrawn.
        """
        community = await self.community()
        async with community.changing, self.store.transaction():
            if self.context.partition.home:  # A forget-me in another process may have changed it.
                await self.coordinator.communities.reload(self.place.community, community)
            change = Change(community.settings.model_copy(deep=True), dict(community.schedules))
            yield change
            if change.settings != community.settings or change.schedules != community.schedules:
                await self._save(change, community)

    async def _save(self, change: Change, community: Community) -> None:
        name, stored = self.place.community, self.store.communities

        def adopt() -> None:
            community.adopt(change.settings)
            community.schedules = change.schedules

        if change.settings.blocked != community.settings.blocked:
            await community.packs.prepare_for_blocking()
        await stored.save_settings(name, change.settings.model_dump_json(exclude_none=True))
        await self._save_schedules(community.schedules, change.schedules)
        self.store.after_commit(adopt)
        await self.services.jobs.plan(self, change)
        await self.notices.redraw_live(name)

    async def _save_schedules(
        self, before: Mapping[str, Schedule], after: Mapping[str, Schedule]
    ) -> None:
        for schedule_id in before.keys() - after.keys():
            await self.store.communities.remove_schedule(schedule_id)
        for schedule in after.values():
            if schedule != before.get(schedule.id):
                await self.store.communities.save_schedule(schedule)
