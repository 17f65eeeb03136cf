"""What people do, in terms that every platform can report.

`sent_at` is the platform's own time, where it gives one. For an edit, that is the time of the
edit, and `first_sent_at` that of the message.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

UP = "+"
DOWN = "-"
"""A thumb is UP or DOWN, then whatever sets it apart from others like it (a skin tone, say)."""


@dataclass(frozen=True, slots=True)
class Place:
    """A channel or thread. A community is its platform's name, a colon and an opaque id."""

    community: str
    channel: str
    name: str = field(default="", compare=False)
    thread: str = ""
    """The thread's id, on a platform where a thread is not a channel in its own right."""

    @property
    def platform(self) -> str:
        return self.community.partition(":")[0]


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str = ""
    moderator: bool = False
    roles: tuple[str, ...] = ()
    guest: bool = False
    """Whether the person is from outside, or may see only some of the channels open to all."""
    organiser: bool = False
    in_dm: bool = False
    """Whether the person is acting by DM. The bot, not an adapter, sets this and `organiser`."""
    zone: str = ""
    """The person's time zone, if the platform gives it."""
    is_unknown: bool = False
    """Whether the platform has yet to say who the person is, so that they count as a guest."""


@dataclass(frozen=True, slots=True)
class Upload:
    """An uploaded file, which is fetched only on request so that one too big never is."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Command:
    """The words after /gab, and any values that the platform took in boxes of their own."""

    place: Place
    person: Person
    line: str
    values: Mapping[str, str] = field(default_factory=dict)
    upload: Upload | None = None
    sent_at: float | None = None
    text: str = ""
    choice: str = ""
    """The option chosen in a form that the command opened. `text` is what was typed there."""


@dataclass(frozen=True, slots=True)
class Press:
    """A button press, or a submitted form with its answers. In a DM, `place` is None."""

    place: Place | None
    person: Person
    action: str
    text: str = ""
    choice: str = ""
    sent_at: float | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    """The values of a form's fields, by name, if the form has fields."""


@dataclass(frozen=True, slots=True)
class DirectMessage:
    person: Person
    text: str
    sent_at: float | None = None
    first_sent_at: float | None = None
    id: str = ""
    """The message's id, which is the same however it arrives and different for each edit."""


@dataclass(frozen=True, slots=True)
class ChatMessage:
    place: Place
    person: Person
    text: str
    sent_at: float | None = None
    mentions_bot: bool = False


@dataclass(frozen=True, slots=True)
class Reaction:
    """A person's thumb, put on a message or taken off. Adapters leave out those of bots."""

    place: Place
    message: str
    person: str
    thumb: str
    added: bool


Event: TypeAlias = Command | Press | DirectMessage | ChatMessage | Reaction
