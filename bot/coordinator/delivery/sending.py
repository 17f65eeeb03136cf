"""Getting one panel through, in a plainer form if it must be."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from bot.messages.panels import Panel
from bot.messages.text import Source
from bot.ports.chat import BlockedError

T = TypeVar("T")


def _ever_plainer(panel: Panel) -> Iterator[Panel]:
    yield panel
    tried = [panel]
    for source in Source:
        if (version := panel.withheld(source)) not in tried:
            tried.append(version)
            yield version


async def past_filters(panel: Panel, send: Callable[[Panel], Awaitable[T]]) -> T | None:
    """One blocked story must not stop the round: try again with less of what people typed."""
    for version in _ever_plainer(panel):
        with suppress(BlockedError):
            return await send(version)
    return None
