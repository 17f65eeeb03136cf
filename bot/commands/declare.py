"""What a command is."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.coordinator.agenda import Agenda
from bot.coordinator.community import Community, CommunitySettings
from bot.coordinator.context import PlatformContext
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.schedules.scheduler import Scheduler
from bot.messages.panels import Reply
from bot.messages.refusal import Refusal
from bot.ports.events import Person, Place, Upload
from bot.ports.store import Store
from bot.recent import Held, Throttle

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class CommandContext:
    """What the commands on one platform share."""

    coordinator: Coordinator
    scheduler: Scheduler
    agenda: Agenda
    commands: Throttle = field(default_factory=lambda: Throttle(30, 10))
    openings: Throttle = field(default_factory=lambda: Throttle(8, 60))
    """Each opening posts in the channel, so it has a tighter limit."""
    shares: Throttle = field(default_factory=lambda: Throttle(1, 60))
    held: Held = field(default_factory=Held)


@dataclass(frozen=True, slots=True)
class Request:
    shared: CommandContext
    place: Place
    person: Person | None
    """None when a schedule or an appointment is asking."""
    values: Mapping[str, str]
    options: Mapping[str, str]
    """The key=value words, for a command that has an `options` parameter."""
    words: Sequence[str] = ()
    """All that was typed, for a command that reads its own."""
    upload: Upload | None = None
    owner: str = ""
    """Who made the schedule that is asking."""
    ends_by: float | None = None
    """When that schedule next comes round."""
    text: str = ""
    choice: str = ""
    """These two are from a form that the command opened. The text is as it was typed."""
    _communities: dict[str, Community] = field(default_factory=dict, compare=False, repr=False)
    """The cache forgets a community that nothing holds, and each step would load it again."""

    @classmethod
    def unasked(cls, shared: CommandContext, place: Place) -> "Request":
        """For what the bot does by itself."""
        return cls(shared, place, None, {}, {})

    @property
    def coordinator(self) -> Coordinator:
        return self.shared.coordinator

    @property
    def context(self) -> PlatformContext:
        return self.shared.coordinator.context

    @property
    def store(self) -> Store:
        return self.context.store

    @property
    def now(self) -> float:
        return self.context.time.now()

    @property
    def asker(self) -> Person:
        assert self.person is not None, "Only a person can ask for this"
        return self.person

    async def community(self) -> Community:
        name = self.place.community
        self._communities[name] = await self.coordinator.communities.of(name)
        return self._communities[name]

    async def save_settings(self, settings: CommunitySettings) -> None:
        community, chosen = await self.community(), settings.model_dump_json(exclude_none=True)
        await self.store.communities.save_settings(self.place.community, chosen)
        if settings.blocked:
            await community.packs.prepare_for_blocking()
        community.adopt(settings)

    async def is_organiser(self) -> bool:
        """A moderator is one too."""
        return self.asker.moderator or (await self.community()).recognised(self.asker).organiser

    async def require_organiser(self) -> None:
        if not await self.is_organiser():
            text = "Only this community's moderators and organisers can do that."
            raise Refusal("not_moderator", text)

    def hold(self, value: object) -> str:
        """Keep what is too long for a button, and return the word that gets it back."""
        return self.shared.held.keep((self.place.community, self.asker.id), value)

    def held(self, token: str, kind: type[T]) -> T:
        value = self.shared.held.find((self.place.community, self.asker.id), token)
        if not isinstance(value, kind):
            raise Refusal("stale", "I no longer have that. Please send it again.")
        return value

    def require_moderator(self) -> None:
        if not self.asker.moderator:
            raise Refusal("not_moderator", "Only this community's moderators can do that.")


Suggester = Callable[[str, Mapping[str, str]], list[str]]
"""From what is typed so far, and the command's other values, to ways of finishing it."""


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    summary: str
    required: bool = False
    number: bool = False
    file: bool = False
    choices: tuple[str, ...] = ()
    suggest: Suggester | None = None

    def offers(self) -> list[str]:
        return self.suggest("", {}) if self.suggest else list(self.choices)


@dataclass(frozen=True, slots=True)
class ChatCommand:
    name: str
    summary: str
    run: Callable[[Request], Awaitable[Reply]]
    parameters: tuple[Parameter, ...] = ()
    stands_alone: bool = False
    """It is a slash command of its own, as well as one under /gab."""
    listed: bool = True
    """An unlisted command exists for a button."""
    reads_its_own: bool = False
    """Its words are too free for the usual reader, so it gets them as typed."""

    @property
    def usage(self) -> str:
        words = (p.name.upper() if p.required else f"[{p.name}]" for p in self.parameters)
        return " ".join((self.name, *words))
