"""Getting one panel onto a platform exactly once, in a plainer form if it must be."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from bot.faults import log_fault
from bot.messages.panels import Panel
from bot.messages.text import Source
from bot.ports.chat import BlockedError, Chat, ChatError, MalformedError
from bot.ports.events import Place

T = TypeVar("T")


def _plainer_versions(panel: Panel) -> Iterator[Panel]:
    yield panel
    tried = [panel]
    for source in Source:
        if (version := panel.withheld(source)) not in tried:
            tried.append(version)
            yield version


async def _send_past_filters(panel: Panel, send: Callable[[Panel], Awaitable[T]]) -> T | None:
    """Send a panel, with less of what people typed each time that a filter blocks it."""
    for version in _plainer_versions(panel):
        with suppress(BlockedError):
            return await send(version)
    return None


class Sender:
    """Posts and edits panels, for a game's outbox and for notices."""

    __slots__ = ("_chat", "_undrawable")

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._undrawable: tuple[str, ...] = ()

    async def post(self, place: Place, panel: Panel, nonce: str) -> str | None:
        """Post a panel and return the message's id, or None if a filter blocks every form of it."""
        return await self._send(panel, lambda version: self._chat.post(place, version, nonce))

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        await self._send(panel, lambda version: self._chat.edit(place, message, version))

    async def _send(self, panel: Panel, send: Callable[[Panel], Awaitable[T]]) -> T | None:
        if panel.key not in self._undrawable:
            try:
                return await _send_past_filters(panel, send)
            except Exception as error:
                if isinstance(error, ChatError) and not isinstance(error, MalformedError):
                    raise
                log_fault("drawing a panel, which goes as plain text", error)
                self._undrawable += (panel.key,)
        return await _send_past_filters(panel.as_plain_text(), send)
