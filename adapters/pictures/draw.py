"""Drawing a panel's picture, outside the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from bot.faults import log_fault
from bot.messages.panels import Media, Panel
from bot.messages.text import plain

_MOST_WAITING = 20
"""The most pictures that may be waiting to be drawn.

Any more would keep a player waiting for seconds, when the text would do.
"""


class Picture(NamedTuple):
    media: Media
    png: bytes

    @property
    def file_name(self) -> str:
        return f"{self.media.name}.png"

    @property
    def alt(self) -> str:
        return plain(self.media.alt)


def picture_in(panel: Panel) -> Media | None:
    return next((one for one in panel.each(Media) if one.name in ("hand", "finale")), None)


def _draw(media: Media) -> bytes | None:
    from adapters.pictures import finale, hand  # Imported late: Pillow would add to idle memory.

    return (hand.draw_hand if media.name == "hand" else finale.draw_finale)(media.subject)


class Pictures:
    """Draws pictures on a thread of its own, apart from the one that reads decks and packs."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._waiting = 0

    async def of(self, panel: Panel) -> Picture | None:
        """Draw a panel's picture, or return None if the panel is to go as text alone.

        That happens if it has no picture, too many are waiting, or the picture cannot be drawn.
        """
        media = picture_in(panel)
        if media is None or self._waiting >= _MOST_WAITING:
            return None
        self._waiting += 1
        try:
            png = await asyncio.get_running_loop().run_in_executor(self._thread, _draw, media)
        except Exception as error:
            log_fault("drawing a picture, which goes as text", error)
            return None
        finally:
            self._waiting -= 1
        return Picture(media, png) if png else None
