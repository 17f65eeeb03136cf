"""What a notice shows. Each kind is a class of saved facts that can draw itself."""

import secrets
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict

from bot.messages.panels import Panel
from bot.ports.chat import with_channel
from bot.ports.events import Place
from bot.ports.notices import Notice

_DAY = 24 * 3600
HIDDEN = "This was taken down by the host or a moderator."
FORGOTTEN = "This was taken down when a player asked to be forgotten."


class CalendarEvent(NamedTuple):
    """A game in the community's calendar. With an empty title, there is to be no event."""

    start: float
    title: str


class Content(BaseModel):
    """The saved facts of one notice. A subclass's name is stored, so renaming needs a migration."""

    model_config = ConfigDict(defer_build=True)
    is_live: ClassVar[bool] = False
    """Whether the notice is redrawn when its community's settings or schedules change."""
    _kinds: ClassVar[dict[str, type["Content"]]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        Content._kinds[cls.__name__] = cls

    @staticmethod
    def of(notice: Notice) -> "Content":
        return Content._kinds[notice.kind].model_validate_json(notice.facts)

    def as_columns(self) -> dict[str, str]:
        return {"kind": type(self).__name__, "facts": self.model_dump_json()}

    def as_notice(
        self,
        place: Place,
        key: str,
        due_at: float,
        expires_at: float,
        keep_until: float | None = None,
        person: str = "",
    ) -> Notice:
        """Make the row that saves this content. By default it is kept for a day once it expires."""
        times = due_at, expires_at, keep_until or expires_at + _DAY
        kind, facts, nonce = type(self).__name__, self.model_dump_json(), secrets.token_hex(8)
        return Notice(place, key, kind, facts, *times, person, self.is_live, nonce=nonce)

    async def draw(self, scope: Any) -> Panel | CalendarEvent | None:
        """Return what the platform should show now, or None to leave it as it is."""
        return None

    @property
    def is_worth_posting(self) -> bool:
        """Whether the notice may be posted anew, rather than only replace a message that is up."""
        return True

    @property
    def is_to_be_deleted(self) -> bool:
        """Whether the message should go. Where it cannot, it is drawn as usual."""
        return False

    @property
    def subjects(self) -> set[str]:
        """The ids of the people whom the notice names, and the references of entries it quotes."""
        return set()

    def without(self, subject: str, why: str) -> "Content":
        """Return what to show once a person is forgotten, or an entry is hidden."""
        return TakenDown(why=why)


class Snapshot(Content):
    """A panel that was drawn once, such as a shared leaderboard, and does not follow changes."""

    panel: Panel
    people: set[str] = set()
    """The ids of the people whom the panel names or quotes."""

    async def draw(self, scope: Any) -> Panel:
        return self.panel

    @property
    def subjects(self) -> set[str]:
        return {*self.people, *self.panel.shows}


class AboutAChannel(Snapshot):
    """A snapshot for a DM, with a link to the channel that it is about."""

    async def draw(self, scope: Any) -> Panel:
        return with_channel(self.panel, scope.place)


class Posted(Content):
    """What is left of a snapshot once it is delivered, so that no writing is stored twice."""


class TakenDown(Content):
    why: str

    async def draw(self, scope: Any) -> Panel:
        return Panel(text=self.why)

    @property
    def is_worth_posting(self) -> bool:
        return False
