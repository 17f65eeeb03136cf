"""Finding the command that a line names, and running it."""

from collections import UserDict
from collections.abc import Mapping, Sequence

from bot.commands.declare import Arguments, ChatCommand, Feature, Request
from bot.commands.jobs import Jobs
from bot.commands.opening import Opener, Plan
from bot.commands.parsing import read_values, unquoted, words_of
from bot.commands.play import PLAY
from bot.commands.scope import Scope, Services
from bot.coordinator.coordinator import Coordinator
from bot.language.chatter import is_a_greeting
from bot.messages.panels import Reply
from bot.messages.refusal import Refusal, nearest, unknown
from bot.messages.text import tidy
from bot.ports.events import Command

LONGEST_COMMAND = 1000
_STALE = 30
"""The age in seconds at which a command is refused as too late.

Slack may deliver a message again a minute later, when the game has moved on.
"""


class Commands(UserDict[str, ChatCommand]):
    """The commands of these features, by name."""

    def __init__(self, features: Sequence[Feature]) -> None:
        super().__init__({one.name: one for feature in features for one in feature.commands})
        self.features = features
        self.listed = tuple(command for command in self.values() if command.listed)

    def named_by(self, line: str) -> ChatCommand | None:
        return self.get(next(iter(line.lower().split()), "help"))

    def opens_a_table(self, line: str) -> bool:
        command = self.named_by(line)
        return command is not None and isinstance(command.run, Opener)

    def looks_like_a_command(self, line: str) -> bool:
        """Return True for a command or a misspelt one, and False for ordinary words."""
        first, *rest = line.lower().split() or ["help"]
        if is_a_greeting(line):
            return False
        names = (*self, *PLAY.parameters[0].offers())
        return first in self or (len(rest) < 3 and bool(nearest(first, names, least=0.75)))

    def services_for(self, coordinator: Coordinator) -> Services:
        jobs = {name: job for feature in self.features for name, job in feature.jobs.items()}
        services = Services(coordinator, self, Jobs(jobs))
        coordinator.notices.scope_of = lambda place: Scope(services, place)
        return services


async def run_command(services: Services, event: Command) -> Reply:
    scope = Scope(services, event.place)
    if not services.command_limit.allows(event.person.id, scope.now):
        raise Refusal("flood", "That is too many at once. Wait a few seconds.")
    if event.sent_at is not None and event.sent_at < scope.now - _STALE:
        raise Refusal("too_late", "That reached me late, so I have not done it. Send it again.")
    command, typed = read_command(scope, event.line, event.values)
    arguments = services, event.place, typed.values, typed.options, typed.words
    return await command.run(
        Request(*arguments, event.person, event.upload, event.text, event.choice)
    )


async def plan_of(scope: Scope, line: str) -> Plan:
    """Return the games that a line would open in this place, or refuse it."""
    command, arguments = read_command(scope, line, {})
    assert isinstance(command.run, Opener)
    return await command.run.checked_plan(arguments)


def read_command(
    scope: Scope, line: str, boxes: Mapping[str, str]
) -> tuple[ChatCommand, Arguments]:
    """Return the command that a line names and its parsed arguments, or refuse the line."""
    if len(line) + sum(map(len, boxes.values())) > LONGEST_COMMAND:
        raise Refusal("too_long", f"That command is over {LONGEST_COMMAND} characters. Shorten it.")
    words, commands = words_of(line), scope.services.commands
    if (command := commands.named_by(" ".join(words))) is None:
        raise _unknown_command(words[0], commands)
    values = {name: tidy(value) for name, value in boxes.items()}
    if command.reads_its_own:
        typed = " ".join(values.get(parameter.name, "") for parameter in command.parameters)
        own_words = unquoted(f"{line} {typed}")[1:]
        return command, Arguments(scope.services, scope.place, values, {}, own_words)
    options = read_values(command, [*words[1:], *words_of(values.pop("options", ""))], values)
    return command, Arguments(scope.services, scope.place, values, options, ())


def _unknown_command(word: str, commands: Commands) -> Refusal:
    if game := nearest(word, PLAY.parameters[0].offers(), least=0.75):
        return Refusal("unknown", f"To start that game, type /gab play {game}")
    return unknown("command", word, (command.name for command in commands.listed))
