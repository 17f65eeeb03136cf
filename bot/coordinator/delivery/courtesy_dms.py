"""The DMs that go out as a phase opens. A button gives the same, so they yield to all else."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.messages.panels import Panel, command_button
from bot.ports.chat import BlockedError, ChannelLostError, Chat, ChatError, with_channel
from bot.ports.events import Place
from bot.ports.store import People, StoreError

_DMS_OFF_BUTTON = command_button("Turn DMs off", "dms off")


class SentDm(NamedTuple):
    panel: Panel
    message: str


class CourtesyDms:
    """Sends a game's courtesy DMs, and remembers who has closed their DMs."""

    __slots__ = ("_chat", "_closed", "_opt_outs_checked", "_people", "_place", "waiting")

    def __init__(self, place: Place, chat: Chat, people: People) -> None:
        self._place, self._chat, self._people = place, chat, people
        self.waiting: dict[str, Panel] = {}
        self._closed: tuple[str, ...] = ()
        self._opt_outs_checked = False

    def replace(self, panels: Mapping[str, Panel]) -> None:
        """Queue these DMs in place of any still waiting, which the game has moved past."""
        self.waiting = {p: panel for p, panel in panels.items() if p not in self._closed}
        self._opt_outs_checked = False

    def next(self) -> str | None:
        return next(iter(self.waiting), None)

    async def send(self, person: str) -> SentDm | None:
        """Send a person's DM, unless it is overtaken or they can no longer read the channel."""
        if not self._opt_outs_checked:
            await self._drop_opted_out()
            return None
        await self._chat.wait_for_a_lull(person, lambda: person in self.waiting)
        is_shut_out = await self._chat.is_shut_out(self._place, person)
        if (
            not (self._opt_outs_checked and (panel := self.waiting.pop(person, None)))
            or is_shut_out
        ):
            return None
        try:
            dm = with_channel(panel.plus(_DMS_OFF_BUTTON), self._place)
            return SentDm(panel, await self._chat.whisper(person, dm))
        except (BlockedError, ChannelLostError):
            self._closed += (person,)
        except ChatError:
            pass  # A button gives the same.
        return None

    async def _drop_opted_out(self) -> None:
        """Drop the waiting DMs of people who have turned DMs off.

        The database is asked each time, since they may have told another process.
        """
        self._opt_outs_checked, waiting = True, self.waiting
        try:
            unwanted = await self._people.without_dms(self._chat.platform, list(waiting))
        except StoreError:
            unwanted = set(waiting)
        for person in unwanted:
            del waiting[person]
