"""A chat that only holds messages in memory. The terminal extends it, and simulations use it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.messages.panels import Panel
from bot.ports.chat import Chat, MessageLostError
from bot.ports.events import Place


@dataclass(slots=True)
class Message:
    id: str
    place: Place
    panel: Panel
    thumbs: dict[str, list[str]] = field(default_factory=dict)


class HeadlessChat(Chat):
    platform = "terminal"
    deletes = True

    def __init__(self) -> None:
        self.messages: dict[str, Message] = {}

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        self.messages.setdefault(nonce, Message(nonce, place, panel))
        return nonce

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        self._find(message).panel = panel

    async def delete(self, place: Place, message: str) -> None:
        del self.messages[self._find(message).id]

    async def whisper(self, person: str, panel: Panel, nonce: str = "") -> str:
        """Send no DM, because everyone shares one screen, which already shows the prompt."""
        return ""

    async def can_read(self, place: Place, person: str) -> bool:
        return True

    async def offer_thumbs(self, place: Place, message: str, thumbs: Sequence[str]) -> None:
        """Do nothing, because thumbs are drawn with the panel."""

    async def read_thumbs(self, place: Place, message: str) -> dict[str, list[str]]:
        return self._find(message).thumbs

    def _find(self, message: str) -> Message:
        if message not in self.messages:
            raise MessageLostError("not on this screen")
        return self.messages[message]
