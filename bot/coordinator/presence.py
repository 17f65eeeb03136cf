"""Which communities the bot is in, and erasing one some time after it removes the bot."""

from collections.abc import Collection

from bot.coordinator.coordinator import Coordinator
from bot.faults import log
from bot.ports.chat import ChatError
from bot.ports.communities import Communities
from bot.ports.store import StoreError

ERASE_AFTER_DAYS = 30
_DAY = 24 * 3600


async def _erase(communities: Communities, community: str) -> None:
    await communities.erase(community)
    log.warning("Erased %s, which removed the bot over %d days ago.", community, ERASE_AFTER_DAYS)


async def erase_uninstalled(communities: Communities, platform: str, now: float) -> None:
    """Erase what is due on a platform that cannot be asked again once it has removed the bot."""
    try:
        for community, erase_at in (await communities.departures()).items():
            if community.startswith(f"{platform}:") and erase_at <= now:
                await _erase(communities, community)
    except StoreError as error:
        log.error("A community that removed the bot is not erased yet: %s", error)


class Presence:
    """Follows the bot's arrivals and removals. Where it is absent, clocks and schedules wait."""

    def __init__(self, coordinator: Coordinator) -> None:
        self._coordinator, self._context = coordinator, coordinator.context
        self._communities = coordinator.context.store.communities

    def _is_ours(self, community: str) -> bool:
        context = self._context
        return community.startswith(f"{context.chat.platform}:") and context.partition.owns(
            community
        )

    async def start(self) -> None:
        """Note where the bot is known to be absent, before any game there is resumed."""
        absent = {*await self._communities.departures(), *await self._communities.inherited()}
        for community in filter(self._is_ours, absent):
            self._coordinator.lost_touch_with(community)

    async def added_to(self, community: str) -> None:
        if community in await self._communities.departures():
            log.info("%s has the bot again, and will not be erased.", community)
        await self._communities.note_arrival(community)
        self._coordinator.back_in_touch_with(community)

    async def removed_from(self, community: str) -> None:
        """End the community's games, and mark it for erasure."""
        self._coordinator.lost_touch_with(community)
        await self._coordinator.saved_games.until_resumed(community)
        for table in list(self._coordinator.index.by_game.values()):
            if table.place.community == community:
                self._coordinator.clear(table)
        erase_at = self._context.time.now() + ERASE_AFTER_DAYS * _DAY
        await self._communities.note_departure(community, erase_at)
        log.warning(
            "%s has removed the bot. Its data is marked for erasure in %d days, "
            "unless it adds the bot back.",
            *(community, ERASE_AFTER_DAYS),
        )

    async def catch_up(self, present: Collection[str]) -> set[str]:
        """Apply the arrivals and removals that were missed. Return the communities that are new."""
        known = await self._communities.known(self._context.chat.platform)
        absent = {*await self._communities.departures(), *await self._communities.inherited()}
        for community in filter(self._is_ours, known):
            if community in present and community in absent:
                await self.added_to(community)
            elif community not in present and community not in absent:
                await self.removed_from(community)
        await self.erase_departed()
        return set(present) - known

    async def erase_departed(self) -> None:
        """Erase each community that is due, if the platform confirms that the bot is not in it."""
        context = self._context
        try:
            for community, erase_at in (await self._communities.departures()).items():
                is_due = self._is_ours(community) and erase_at <= context.time.now()
                if is_due and context.is_connected_for(community):
                    await self._erase_if_confirmed(community)
        except (StoreError, ChatError) as error:
            log.warning("A community that removed the bot is not erased yet: %s", error)

    async def _erase_if_confirmed(self, community: str) -> None:
        is_gone = await self._context.chat.confirms_removal(community)
        # It may have added the bot back while the platform was answering.
        if is_gone and community in await self._communities.departures():
            await _erase(self._communities, community)

    def erase_every_day(self) -> None:
        self._context.agenda.every("erase departed", _DAY, self.erase_departed, first=_DAY)
