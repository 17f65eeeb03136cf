"""The store's interface for notices (messages that belong to no game) and for scheduled jobs."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.ports.events import Place

FOREVER = 1e12
"""A time that never comes, in a form that every database can store."""


@dataclass(frozen=True, slots=True)
class Notice:
    """One message that a platform should show. A feature owns the fields down to `requested_by`."""

    place: Place
    key: str
    """The notice's name within its community. Saving a second notice by that name does nothing."""
    kind: str
    """The name of the `Content` class that draws the notice."""
    facts: str
    """The fields of the class named by `kind`, as JSON."""
    due_at: float
    expires_at: float
    """The time after which the notice is no longer worth posting."""
    keep_until: float
    """The time after which the row may go, if it is delivered and names nobody."""
    person: str = ""
    """The recipient, if it is a DM. The place is then the channel that the DM is about."""
    is_live: bool = False
    """Whether the notice is redrawn when its community's settings or schedules change."""
    requested_by: str = ""
    """The person to tell if the platform refuses to take it down."""
    revision: int = 0
    """The number of changes to the notice, so that one made during a delivery is not missed."""
    is_pending: bool = True
    nonce: str = ""
    tried_at: float = 0
    """When a post was first tried. From then on the message may exist without our knowing."""
    posted_at: float = 0
    message: str = ""
    digest: str = ""
    """A hash of what the platform shows."""


def dm_receipt_key(player: str, message: str) -> str:
    """Return the key of the notice that stands in for the reply to a DM."""
    return f"dm-receipt/{player}/{message}"


class NoticeStore(Protocol):
    async def get(self, community: str, key: str) -> Notice | None: ...

    async def under(self, community: str, prefix: str) -> list[Notice]:
        """Return the notices whose keys start with `prefix` and a slash."""

    async def about(self, platform: str, subject: str) -> list[Notice]:
        """Return the notices that name a person or quote an entry, given its id or reference."""

    async def live_keys(self, community: str) -> list[str]: ...

    async def keys_of(self, place: Place, message: str) -> list[str]:
        """Return the keys of the notices, other than take-downs, that draw this message."""

    async def pending(self, platform: str) -> list[Notice]: ...

    async def add(self, notice: Notice, subjects: Collection[str]) -> None:
        """Save a notice with the people and entries that it shows, unless its key is taken."""

    async def revise(self, community: str, key: str, **fields: str) -> None:
        """Change these fields, if any, and mark the notice as needing to be drawn again."""

    async def remove_subjects(self, community: str, key: str, keep: Collection[str]) -> None:
        """Record that a notice now shows only the people and entries in `keep`."""

    async def note_delivery(self, notice: Notice) -> None:
        """Save a delivery's progress, and the notice's other fields unless it was revised since."""

    async def remove(self, community: str, key: str) -> None: ...

    async def remove_finished(self, now: float) -> None:
        """Delete the finished notices that no change could ever bring back into use."""


class DueJob(NamedTuple):
    community: str
    name: str
    due_at: float


class JobStore(Protocol):
    async def due(self, platform: str) -> list[DueJob]:
        """Return when each job is next to run, in every community on a platform."""

    async def save(self, community: str, name: str, due_at: float | None) -> None:
        """Record when a job is next to run, or with None, that it is not."""
