"""What a command is."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.coordinator.coordinator import Coordinator
from bot.events import Person, Place
from bot.panels import Reply


@dataclass(frozen=True, slots=True)
class Request:
    coordinator: Coordinator
    place: Place
    person: Person
    values: Mapping[str, str]
    options: Mapping[str, str]
    """The key=value words, for a command that has an `options` parameter."""


Suggester = Callable[[str, Mapping[str, str]], list[str]]
"""From what is typed so far, and the command's other values, to ways of finishing it."""


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    summary: str
    required: bool = False
    number: bool = False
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
    opens_a_table: bool = False

    @property
    def usage(self) -> str:
        words = (p.name.upper() if p.required else f"[{p.name}]" for p in self.parameters)
        return " ".join((self.name, *words))
