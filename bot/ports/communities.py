"""The store's interface for a community's settings, packs, schedules and channels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from bot.ports.events import Place


@dataclass(frozen=True, slots=True)
class Schedule:
    id: str
    place: Place
    days: str
    """An iCalendar rule for the days, which `Days` in `bot.times.recurrence` reads and writes."""
    time: str
    """The start's time of day, such as "20:00". "25:00" means 1am on the following day."""
    zone: str
    command: str
    next_at: float
    owner: str = ""
    """The id of the person who made the schedule, or empty if that is not known."""
    moved_from: float = 0
    """The usual start that `next_at` takes the place of, or 0 if the next game is not moved."""
    is_paused: bool = False
    remind_before: int = 5 * 60
    """How many seconds before a start its reminders go out."""
    revision: int = 0
    """How many times the next start has been changed. Each change gets its own notices."""

    @property
    def usual_start(self) -> float:
        """The time that the next game would have started at, had it not been moved."""
        return self.moved_from or self.next_at


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A suggested card that waits for an organiser's approval."""

    id: str
    deck: str
    cells: str
    """The card's cells, as a JSON object keyed by column."""
    player: str
    name: str
    made_at: float


class StoredPack(NamedTuple):
    """The facts about an uploaded pack that are known without reading its cards."""

    name: str
    header: str
    """The pack's first line, which tells its deck."""
    digest: str
    """The SHA-256 of the pack's data."""
    size: int
    """The number of cards in the pack."""


@dataclass(slots=True)
class Setup:
    """The stored settings, schedules and packs that a community's tables need."""

    settings: str = "{}"
    schedules: list[Schedule] = field(default_factory=list)
    packs: list[StoredPack] = field(default_factory=list)
    seen: dict[str, str] = field(default_factory=dict)
    """A JSON list for each deck of the cards dealt in the community. Empty unless asked for."""


class Served(NamedTuple):
    """The application and the communities that a database serves on one platform."""

    application: str
    """The application that the database belongs to, or empty until one has been recorded."""
    communities: set[str]


class Communities(Protocol):
    """Each community's stored settings, packs, suggestions, schedules and channels."""

    async def setups(
        self, communities: Collection[str], *, with_seen: bool = False
    ) -> dict[str, Setup]: ...

    async def seen_cards(self, community: str) -> dict[str, str]:
        """Return, by deck, a JSON list of the cards that the community has been dealt."""

    async def settings_with(self, platform: str, text: str) -> dict[str, str]:
        """Return the settings of each community whose stored JSON contains this text."""

    async def save_settings(self, community: str, chosen: str) -> None: ...

    async def pack_data(self, community: str, name: str) -> bytes:
        """Return a pack as CSV in UTF-8, or nothing if there is no such pack."""

    async def save_pack(self, community: str, pack: StoredPack, data: bytes) -> None: ...

    async def remove_pack(self, community: str, name: str) -> None: ...

    async def suggestions(self, community: str) -> list[Suggestion]:
        """Return the suggested cards that wait for approval, oldest first."""

    async def add_suggestions(self, community: str, made: Sequence[Suggestion]) -> None: ...

    async def remove_suggestions(self, community: str, ids: Collection[str]) -> None: ...

    async def schedules(self, platform: str) -> list[Schedule]: ...

    async def save_schedule(self, schedule: Schedule) -> None: ...

    async def remove_schedule(self, schedule_id: str) -> None: ...

    async def known(self, platform: str) -> set[str]:
        """Return every community on a platform of which anything is stored."""

    async def departures(self) -> dict[str, float]:
        """Return the communities that have removed the bot, and when each is to be erased."""

    async def note_departure(self, community: str, erase_at: float) -> None:
        """Mark a community for erasure. Marking it again does not put the day off."""

    async def note_arrival(self, community: str) -> None:
        """Record that the bot is in a community, which is then neither departed nor inherited."""

    async def inherited(self) -> set[str]:
        """Return the communities that only an earlier application is known to have been in."""

    async def served(self, platform: str) -> Served: ...

    async def serve(self, platform: str, application: str, inherited: Collection[str]) -> None:
        """Record the application that this database belongs to."""

    async def parent_of(self, place: Place) -> str | None:
        """Return the parent channel that was recorded for a place, or None if none was."""

    async def note_thread(self, place: Place, parent: str) -> None:
        """Record a place's parent channel, unless one is recorded already."""

    async def note_channel(self, place: Place, *, was_open: bool) -> None:
        """Record whether a channel was open to all when its latest game began."""

    async def channels_used(self, community: str) -> set[str]:
        """Return every channel of which anything is stored."""

    async def erase(self, community: str) -> None: ...
