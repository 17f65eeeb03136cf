"""How a feature declares itself: its commands, its settings, its jobs and its hooks."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.commands.jobs import Job
from bot.commands.members import link_to_member
from bot.commands.scope import Scope, Services
from bot.coordinator.community import CommunitySettings
from bot.messages.panels import Reply
from bot.messages.refusal import Refusal
from bot.messages.text import listed
from bot.ports.events import Person, Place, Upload

T = TypeVar("T")


@dataclass(frozen=True)
class Arguments(Scope):
    """A parsed command line with no asker, which is all that a schedule's line has."""

    values: Mapping[str, str]
    options: Mapping[str, str]
    """The key=value words, for a command that has an `options` parameter."""
    words: Sequence[str]
    """All the words after the command's name, for a command that parses them itself."""


@dataclass(frozen=True)
class Request(Arguments):
    """A command, as one person asked for it."""

    asker: Person
    upload: Upload | None = None
    text: str = ""
    """What was typed in a form that the command opened, exactly as it was typed."""
    choice: str = ""
    """What was chosen in that form."""

    @property
    def reader(self) -> Person:
        return self.asker

    async def is_organiser(self) -> bool:
        """Return True if the asker is an organiser or a moderator."""
        return self.asker.moderator or (await self.community()).recognised(self.asker).organiser

    async def require_organiser(self) -> None:
        if not await self.is_organiser():
            named = [] if self.asker.guest else (await self.settings()).organisers
            ask = listed([await link_to_member(self, one) for one in named[:5]], last="or")
            moderator = f"a moderator: {self.context.chat.who_moderates}."
            text = "Only this community's moderators and organisers can do that. Ask "
            raise Refusal("not_moderator", (text, (ask, ", or ") if named else "", moderator))

    async def require_not_banned(self) -> None:
        (await self.community()).require_not_banned(self.asker.id)

    def hold(self, value: object, size: int = 0) -> str:
        """Keep a value that is too long for a button, and return the token that gets it back.

        `size` is its length in bytes, if it holds a file.
        """
        return self.services.held.keep((self.place.community, self.asker.id), value, size)

    def held(self, token: str, kind: type[T]) -> T:
        value = self.services.held.find((self.place.community, self.asker.id), token)
        if not isinstance(value, kind):
            raise Refusal(
                "stale",
                "That button has been used or is too old, or I have restarted. Start afresh.",
            )
        return value

    def take(self, token: str, kind: type[T]) -> T:
        """Return a held value and forget it, so that its question cannot be answered twice."""
        value = self.held(token, kind)
        self.services.held.drop((self.place.community, self.asker.id), token)
        return value

    def require_moderator(self) -> None:
        if not self.asker.moderator:
            who = self.context.chat.who_moderates
            raise Refusal("not_moderator", f"Only this community's moderators can do that: {who}.")


Suggester = Callable[[str, Mapping[str, str]], list[str]]
"""A function that offers completions, given the text so far and the command's other values."""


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
    """Whether the command is a slash command of its own, as well as one under /gab."""
    listed: bool = True
    """Whether the command is listed for players. An unlisted one exists for a button."""
    reads_its_own: bool = False
    """Whether the command gets its words as typed, as they are too free for the usual parser."""

    works_anywhere: bool = False
    """Whether the command's buttons work in a DM that belongs to no community."""
    find_place: Callable[[Services, str], Awaitable[Place]] | None = None
    """The function that finds the channel from the command's line, for a button in a DM."""

    @property
    def usage(self) -> str:
        words = (p.name.upper() if p.required else f"[{p.name}]" for p in self.parameters)
        return " ".join((self.name, *words))


@dataclass(frozen=True, slots=True)
class Setting:
    """One key of `/gab settings`."""

    name: str
    apply: Callable[[Request, CommunitySettings, str], None]
    """The function that changes the settings to the typed value, or refuses the value."""
    example: str = ""
    """The setting's line in the list of ways to change the settings."""
    aliases: tuple[str, ...] = ()


def is_default(value: str) -> bool:
    """Return True for a typed value that asks for a setting to be undone."""
    return value.lower() in ("", "default", "none")


@dataclass(frozen=True, slots=True)
class Switch:
    """A setting that is on or off, and that needs no field of its own in the stored settings."""

    name: str
    default: bool
    example: str
    aliases: tuple[str, ...] = ()

    def is_on(self, settings: CommunitySettings) -> bool:
        return bool(getattr(settings, self.name, self.default))

    def apply(self, request: Request, settings: CommunitySettings, value: str) -> None:
        if not (is_default(value) or value.lower() in ("on", "off")):
            raise Refusal("bad_option", f"{self.name} must be on or off.")
        setattr(settings, self.name, self.default if is_default(value) else value.lower() == "on")


async def _do_nothing(*arguments: object) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Feature:
    commands: Sequence[ChatCommand] = ()
    settings: Sequence[Setting | Switch] = ()
    jobs: Mapping[str, Job] = field(default_factory=dict)
    """The feature's jobs by name. The names are stored, and so must not change."""
    on_start: Callable[[Services], Awaitable[None]] = _do_nothing
    on_settings_saved: Callable[[Scope], Awaitable[None]] = _do_nothing
    on_table_closed: Callable[[Scope, Collection[str]], Awaitable[None]] = _do_nothing
    """The hook called when a table closes, with its place and everyone who had a seat."""
    on_invited: Callable[[Scope], Awaitable[None]] = _do_nothing
    """The hook called when the bot has just been added to a channel."""
    on_found_in: Callable[[Scope, Sequence[Place]], Awaitable[None]] = _do_nothing
    """The hook called at start-up with the channels of one community that the bot is in."""
