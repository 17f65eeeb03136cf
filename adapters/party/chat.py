"""The room as a chat platform. It keeps only its latest post, since its pages show no history."""

from collections.abc import Callable, Mapping, Sequence

from bot.messages.panels import Panel, Tone
from bot.ports.chat import Chat
from bot.ports.events import Place

PLACE = Place("party:room", "room", "the room")


class PartyChat(Chat):
    """A message's id is its panel's key, so that a thumb finds its jury even after a restart."""

    platform = "party"
    reads_chat = False
    who_moderates = "the host"

    def __init__(
        self,
        changed: Callable[[], None],
        alert: Callable[[str, Panel], None],
        thumbs_on: Callable[[str], Mapping[str, Sequence[str]]],
    ) -> None:
        self._changed, self._alert, self._thumbs_on = changed, alert, thumbs_on
        self._latest_id = ""
        self.latest: Panel | None = None
        """What was posted last. Between games, that is the final scores or something shared."""

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        self._latest_id, self.latest = panel.key or nonce, panel
        self._changed()
        return self._latest_id

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        if message == self._latest_id:
            self.latest = panel
        self._changed()

    def table_closed(self, place: Place) -> None:
        self._changed()

    async def whisper(self, person: str, panel: Panel, nonce: str = "") -> str:
        """Pass on a warning, such as a report. Any other DM only repeats what a button gives."""
        if panel.tone is Tone.WARN:
            self._alert(person, panel)
        return ""

    async def is_open(self, place: Place) -> bool:
        return True

    async def can_read(self, place: Place, person: str) -> bool:
        return True

    async def offer_thumbs(self, place: Place, message: str, thumbs: Sequence[str]) -> None:
        """Do nothing, because the pages draw thumbs as buttons."""

    async def read_thumbs(self, place: Place, message: str) -> Mapping[str, Sequence[str]]:
        return self._thumbs_on(message)
