"""The groups of fields that make up a game's state, each named for what it is about."""

from dataclasses import dataclass, field
from typing import Literal, Self

from bot.ports.events import Person


@dataclass(slots=True, kw_only=True)
class Named:
    """A person whose name the game shows. They may have no seat, so the name is kept here."""

    id: str
    name: str

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(id=person.id, name=person.name)


@dataclass(slots=True, kw_only=True)
class ThisPhase:
    """What the engine tracks during one phase. Each phase starts with a new one."""

    began_at: float = 0
    """When the phase began. The clock's own start moves with every delay."""
    said_at: dict[str, tuple[float, float]] = field(default_factory=dict)
    """When each side's writing was first sent, and when it was last edited."""
    thinking: dict[str, float] = field(default_factory=dict)
    """Computer players yet to act, and how many seconds into the phase each will."""
    nudged: list[str] = field(default_factory=list)
    """Players who have already been reminded in this phase."""
    attempted: list[str] = field(default_factory=list)
    """Players who made a wrong guess in this phase. They are added only as the phase ends."""
    was_skipped: bool = False
    """True if the host cut the phase short."""
    reads_chat: bool = True
    """Whether the bot could read the channel's messages when the phase began."""


@dataclass(slots=True, kw_only=True)
class Pause:
    """The latest pause. The clock knows whether the game is paused now."""

    number: int = 0
    """How many pauses there have been. Each gets a message of its own."""
    by: Named | None = None
    """Who paused the game, or None if the bot did."""
    resumed: bool = False
    """True once a pause has ended, so that its message says so."""


@dataclass(slots=True, kw_only=True)
class Thread:
    has_card: bool = False
    """True if the game has a thread of its own, and a card in the channel that leads to it."""
    failure: str = ""
    """Why the thread could not be created."""


@dataclass(slots=True, kw_only=True)
class Scheduled:
    """The details of a game that a schedule opened. It starts by itself when the lobby closes."""

    owner: str = ""
    """The id of the person who made the schedule."""
    ends_by: float | None = None
    """With pace=day, when the game must be over so that the next scheduled one can open."""


@dataclass(slots=True, kw_only=True)
class Length:
    """The host's choice of a short, usual or long game."""

    stretch: float = 1
    """How many times as long as `original` the game is."""
    original: dict[str, int] = field(default_factory=dict)
    """The target, rounds or minutes that the table opened with. Empty until the host chooses."""


InterventionKind = Literal["kicked", "took_over", "hid"]


@dataclass(slots=True, kw_only=True)
class Intervention:
    """Something that a host, organiser or moderator did, which the channel is told about."""

    number: int
    kind: InterventionKind
    by: Named
    whom: Named | None = None


@dataclass(slots=True, kw_only=True)
class Report:
    """The reports of one text as abusive, and what has been decided about it."""

    by: list[str] = field(default_factory=list)
    held_at: float | None = None
    """When the text was taken out of public view."""
    dismissed: bool = False
    votes: dict[str, bool] = field(default_factory=dict)
    """For each reader who has voted, whether they would hide the text."""


@dataclass(slots=True, kw_only=True)
class Moderation:
    staff: dict[str, int] = field(default_factory=dict)
    """The `Rank` of each moderator and organiser that the game has met."""
    log: list[Intervention] = field(default_factory=list)
    """The last few interventions."""
    reports: dict[str, Report] = field(default_factory=dict)
    """Reports of what players have written, by the text's reference."""
    stopped_by: Named | None = None
