"""The list of commands, and the reading of a typed one."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import replace

from bot.commands.book import BOOK, READ
from bot.commands.declare import ChatCommand, Desk, Parameter, Request
from bot.commands.help import OPTIONS, help_command
from bot.commands.hide import HIDE
from bot.commands.leaderboard import LEADERBOARD, SHARE_LEADERBOARD
from bot.commands.memory import FAME, FORGET_ME, STATS
from bot.commands.night import ICEBREAKER, NIGHT
from bot.commands.opening import Opener
from bot.commands.packs import PACKS
from bot.commands.play import PLAY, REMATCH
from bot.commands.schedule import schedule_command
from bot.commands.settings import SETTINGS
from bot.commands.table import TABLE_COMMANDS
from bot.events import Command, Person, Place
from bot.panels import Panel, Reply, Tone
from bot.refusal import Refusal, nearest, unknown
from bot.store import Schedule
from bot.text import quoted, tidy

LONGEST_COMMAND = 1000

_OTHERS = (
    *(PLAY, ICEBREAKER, NIGHT, *TABLE_COMMANDS, HIDE),
    *(LEADERBOARD, STATS, FAME, BOOK, FORGET_ME),
    *(schedule_command(lambda request, line: _rehearse(request, line)), SETTINGS, PACKS),
    *(REMATCH, SHARE_LEADERBOARD, OPTIONS, READ),
)
COMMANDS: Mapping[str, ChatCommand] = {c.name: c for c in (help_command(_OTHERS), *_OTHERS)}
LISTED = tuple(command for command in COMMANDS.values() if command.listed)


def command_named(line: str) -> ChatCommand | None:
    return COMMANDS.get(next(iter(line.lower().split()), "help"))


def opens_a_table(line: str) -> bool:
    command = command_named(line)
    return command is not None and isinstance(command.run, Opener)


async def run_command(desk: Desk, event: Command) -> Reply:
    if not desk.commands.allows(event.person.id, desk.coordinator.house.time.now()):
        raise Refusal("flood", "That is too many at once. Wait a few seconds.")
    command, request = _read_command(desk, event.place, event.person, event.line, event.values)
    return await command.run(replace(request, upload=event.upload))


async def run_schedule(desk: Desk, schedule: Schedule) -> None:
    try:
        command, request = _read_command(desk, schedule.place, None, schedule.command, {})
        await command.run(request)
    except Refusal as refusal:
        notice = Panel("The scheduled game did not start", refusal.text, tone=Tone.WARN)
        desk.coordinator.house.announce(schedule.place, notice, secrets.token_hex(8))


async def _rehearse(request: Request, line: str) -> str:
    """Refuse a line that could not open a table, and return it as it is to be stored."""
    line = line if opens_a_table(line) else f"play {line}"
    command, asked = _read_command(request.desk, request.place, None, line, {})
    assert isinstance(command.run, Opener)
    await command.run.checked_plan(asked)
    return line


def _read_command(
    desk: Desk, place: Place, person: Person | None, line: str, boxes: Mapping[str, str]
) -> tuple[ChatCommand, Request]:
    if len(line) + sum(map(len, boxes.values())) > LONGEST_COMMAND:
        raise Refusal("too_long", f"That command is over {LONGEST_COMMAND} characters. Shorten it.")
    words = _words(line)
    command = command_named(" ".join(words))
    if command is None:
        raise _unknown_command(words[0])
    values = {name: tidy(value) for name, value in boxes.items()}
    if command.reads_its_own:
        typed = " ".join(values.get(parameter.name, "") for parameter in command.parameters)
        return command, Request(desk, place, person, values, {}, [*words[1:], *_words(typed)])
    options = _read(command, [*words[1:], *_words(values.pop("options", ""))], values)
    for parameter in command.parameters:
        _check(command, parameter, values)
    return command, Request(desk, place, person, values, options)


def _words(line: str) -> list[str]:
    """Phones put spaces around "=" and after commas, and people quote what needs no quotes."""
    closed_up = re.sub(r" ?= ?", "=", " ".join(re.sub('["“”`]', "", tidy(line)).split()))
    words = re.sub(r", (?![^ ,]*=)", ",", closed_up).split()
    return [word for word in (word.strip(",") for word in words) if word]


def _unknown_command(word: str) -> Refusal:
    if game := nearest(word, PLAY.parameters[0].offers(), least=0.75):
        return Refusal("unknown", f"To start that game, type /gab play {game}")
    return unknown("command", word, (command.name for command in LISTED))


def _read(command: ChatCommand, words: list[str], values: dict[str, str]) -> dict[str, str]:
    """Put each word in its place in `values`, and return those that are a game's options."""
    names = [parameter.name for parameter in command.parameters if parameter.name != "options"]
    takes_options = len(names) < len(command.parameters)
    options: dict[str, str] = {}
    loose: list[str] = []
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            fits = (
                p.name for p in command.parameters if _plainly_for(p, word) and p.name not in values
            )
            if name := next(fits, None):
                values[name] = word
            else:
                loose.append(word)
        elif key.lower() in names:
            values[key.lower()] = value
        elif takes_options:
            options[key] = value
        else:
            raise unknown("option", key, names) if names else _misplaced(command, word)
    if loose:
        _place(command, loose, [name for name in names if name not in values], values)
    return options


def _plainly_for(parameter: Parameter, word: str) -> bool:
    return word.lower() in parameter.choices or (parameter.number and word.isdecimal())


def _place(command: ChatCommand, loose: list[str], free: list[str], values: dict[str, str]) -> None:
    first = command.parameters[0] if command.parameters else None
    if first and first.name in free and loose[0].lower() not in first.offers():
        values[first.name] = " ".join(loose)  # A name of several words.
        return
    if len(loose) > len(free):
        raise _misplaced(command, loose[len(free)])
    values.update(zip(free, loose, strict=False))


def _misplaced(command: ChatCommand, word: str) -> Refusal:
    return Refusal(
        "bad_command", ("I did not expect ", quoted(word, 40), f". Use: /gab {command.usage}")
    )


def _check(command: ChatCommand, parameter: Parameter, values: dict[str, str]) -> None:
    value = values.get(parameter.name)
    if value is None:
        if parameter.required:
            example = next(iter(parameter.offers()), parameter.name.upper())
            fix = f"Say which {parameter.name}, like this: /gab {command.name} {example}"
            raise Refusal("bad_command", fix)
    elif parameter.choices:
        if value.lower() not in parameter.choices:
            refusal = unknown(parameter.name, value, parameter.choices)
            hint = " Other options are written like timer=90." if command is PLAY else ""
            raise Refusal(refusal.name, (refusal.text, hint))
        values[parameter.name] = value.lower()
