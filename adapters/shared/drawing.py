"""Drawing a private reply, with plain text as a fallback because it gets no second try."""

from collections.abc import Callable
from typing import TypeVar

from bot.faults import log_fault
from bot.messages.panels import Panel

T = TypeVar("T")


def drawn(draw: Callable[[Panel], T], panel: Panel) -> T:
    try:
        return draw(panel)
    except Exception as error:
        log_fault("drawing a reply, which goes as plain text", error)
        return draw(panel.as_plain_text())
