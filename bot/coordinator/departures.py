"""Erasing a community some time after it removes the bot."""

from bot.coordinator.context import PlatformContext
from bot.faults import log
from bot.ports.store import Communities, StoreError
from bot.ports.timekeeper import Timekeeper

ERASE_AFTER_DAYS = 30
_DAY = 24 * 3600


async def note_departure(communities: Communities, community: str, now: float) -> None:
    """Noting it again does not put it off."""
    await communities.set_departure(community, now + ERASE_AFTER_DAYS * _DAY)


async def sync_communities(context: PlatformContext, present: set[str]) -> None:
    """Catch up with communities that removed the bot, or added it back, while it was offline."""
    communities = context.store.communities
    leaving = await communities.departures()
    for community in filter(context.partition.owns, await communities.known(context.chat.platform)):
        if community in present and community in leaving:
            await communities.set_departure(community, None)
        elif community not in present and community not in leaving:
            await note_departure(communities, community, context.time.now())


async def erase_departed(communities: Communities, now: float) -> None:
    for community, erase_at in (await communities.departures()).items():
        if erase_at <= now:
            await communities.erase(community)
            log.info("Erased a community that removed the bot %d days ago", ERASE_AFTER_DAYS)


def erase_daily(communities: Communities, time: Timekeeper) -> None:
    async def sweep() -> None:
        try:
            await erase_departed(communities, time.now())
        except StoreError as error:
            log.error("Departed communities were not erased today: %s", error)
        erase_daily(communities, time)

    def start() -> None:
        time.spawn(sweep())

    time.call_at(time.now() + _DAY, start)
