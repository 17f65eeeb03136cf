"""Erasing writing that is older than its community keeps it for."""

from functools import partial

from bot.commands.declare import Request, Setting, is_default
from bot.commands.scope import Scope, Services
from bot.coordinator.community import CommunitySettings
from bot.coordinator.context import PlatformContext
from bot.coordinator.missed_dms import DMS_REMEMBERED_FOR
from bot.faults import log
from bot.messages.refusal import Refusal
from bot.ports.store import StoreError

MOST_DAYS = 3650
_HOUR, _DAY = 3600, 24 * 3600


def _set_retention(request: Request, settings: CommunitySettings, value: str) -> None:
    request.require_moderator()
    if is_default(value):
        settings.retention = None
    elif value.isdecimal() and len(value) < 5 and 1 <= int(value) <= MOST_DAYS:
        settings.retention = int(value)
    else:
        fix = f"retention must be a number of days from 1 to {MOST_DAYS}, or default to keep all."
        raise Refusal("bad_option", fix)


RETENTION = Setting(
    "retention", _set_retention, "To erase old writing (moderators): /gab settings retention=90"
)


async def _expire(context: PlatformContext, community: str, settings: CommunitySettings) -> None:
    if settings.retention:
        before = context.time.now() - settings.retention * _DAY
        await context.store.history.expire(community, before)


async def expire_here(scope: Scope) -> None:
    await _expire(scope.context, scope.place.community, await scope.settings())


async def _expire_everywhere(context: PlatformContext) -> None:
    try:
        await context.store.people.forget_dms_before(context.time.now() - DMS_REMEMBERED_FOR)
        found = await context.store.communities.settings_with(context.chat.platform, '"retention":')
        for community in filter(context.partition.owns, found):
            settings = CommunitySettings.model_validate_json(found[community])
            await _expire(context, community, settings)
    except StoreError as error:
        log.error("Old writing was not erased this hour: %s", error)


async def expire_every_hour(services: Services) -> None:
    """Start the hourly erasure, which goes on even in a community that cannot be reached."""
    context = services.coordinator.context
    context.agenda.every("retention", _HOUR, partial(_expire_everywhere, context))
