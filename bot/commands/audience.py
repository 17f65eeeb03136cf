"""The one rule for where stored writing, or anything else from a channel, may be shown."""

from dataclasses import replace

from bot.commands.declare import Request
from bot.messages.text import tidy
from bot.ports.events import Place
from bot.ports.store import Record


async def may_show(request: Request, channel: str) -> bool:
    """Where it came from, or anywhere in the community if that channel is open to all."""
    if channel == request.place.channel:
        return True
    if request.person and request.person.guest:
        return False
    return await is_open(request, channel)


async def is_open(request: Request, channel: str) -> bool:
    if channel in (await request.community()).settings.open_channels:
        return True
    return await request.context.chat.is_open(Place(request.place.community, channel))


async def fit_to_show(request: Request, records: list[Record]) -> list[Record]:
    """Those that may be shown here. A word may have been blocked since they were written."""
    community = await request.community()
    shown = {one for one in {r.channel for r in records} if await may_show(request, one)}
    masked, masked_name = community.blocked.masked, community.blocked.masked_name
    return [
        replace(record, text=masked(tidy(record.text)), name=masked_name(record.name))
        for record in records
        if record.channel in shown
    ]


async def best_loved(
    request: Request, most: int, player: str = "", during: tuple[float, float] | None = None
) -> list[Record]:
    private: set[str] = set()
    while True:
        found = await request.store.history.best_loved(
            request.place.community, most, player, private, during
        )
        shown = await fit_to_show(request, found)
        if len(shown) == len(found):
            return shown
        private |= {record.channel for record in found} - {record.channel for record in shown}
