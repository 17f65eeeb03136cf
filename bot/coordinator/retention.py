"""Erasing writing that is older than its community keeps it for."""

from bot.coordinator.community import CommunitySettings
from bot.coordinator.context import PlatformContext
from bot.coordinator.missed_dms import DMS_REMEMBERED_FOR
from bot.faults import log
from bot.ports.store import StoreError

_HOUR, _DAY = 3600, 24 * 3600


async def expire(context: PlatformContext, community: str, settings: CommunitySettings) -> None:
    if settings.retention:
        await context.store.history.expire(
            community, context.time.now() - settings.retention * _DAY
        )


async def expire_hourly(context: PlatformContext) -> None:
    time = context.time
    time.call_at(time.now() + _HOUR, lambda: time.spawn(expire_hourly(context)))
    try:
        await context.store.people.forget_dms_before(time.now() - DMS_REMEMBERED_FOR)
        found = await context.store.communities.settings_with(context.chat.platform, "retention")
        for community in filter(context.partition.owns, found):
            await expire(
                context, community, CommunitySettings.model_validate_json(found[community])
            )
    except StoreError as error:
        log.error("Old writing was not erased this hour: %s", error)
