"""The list of commands, and the running of one."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from bot.commands.book import BOOK, READ
from bot.commands.club import appointments
from bot.commands.club.invitations import RSVP
from bot.commands.club.reminders import REMIND
from bot.commands.daily.play import DAILY
from bot.commands.declare import ChatCommand, CommandContext, Request
from bot.commands.dms import DMS
from bot.commands.help import OPTIONS, help_command
from bot.commands.hide import HIDE
from bot.commands.history import FAME, FORGET_ME, SCORE, SHARE, STATS
from bot.commands.home import HOME
from bot.commands.leaderboard import LEADERBOARD, SHARE_LEADERBOARD
from bot.commands.night import ICEBREAKER, NIGHT
from bot.commands.opening import Opener, Plan
from bot.commands.packs.command import PACKS
from bot.commands.parsing import read_values, unquoted, words_of
from bot.commands.play import PLAY, REMATCH
from bot.commands.schedule import schedule_command
from bot.commands.settings import SETTINGS
from bot.commands.setup import setup_command
from bot.commands.table import TABLE_COMMANDS
from bot.coordinator.agenda import Agenda
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.schedules.recurrence import next_time
from bot.coordinator.schedules.scheduler import Scheduler
from bot.language.chatter import is_a_greeting
from bot.messages.panels import Panel, Reply, Tone
from bot.messages.refusal import Refusal, nearest, unknown
from bot.messages.text import tidy
from bot.ports.events import Command, Person, Place
from bot.ports.store import Schedule

LONGEST_COMMAND = 1000
_STALE = 30
"""Seconds. Slack may deliver a message again a minute later, when the game has moved on."""

_OTHERS = (
    *(PLAY, ICEBREAKER, NIGHT, DAILY, *TABLE_COMMANDS, HIDE),
    *(LEADERBOARD, STATS, FAME, BOOK, FORGET_ME),
    *(schedule_command(lambda request, line: _checked_line(request, line)), SETTINGS, PACKS),
    setup_command(lambda request, line: _checked_line(request, line)),
    *(REMATCH, SHARE_LEADERBOARD, OPTIONS, READ, SCORE, SHARE, DMS, RSVP, REMIND, HOME),
)
COMMANDS: Mapping[str, ChatCommand] = {c.name: c for c in (help_command(_OTHERS), *_OTHERS)}
LISTED = tuple(command for command in COMMANDS.values() if command.listed)


def command_named(line: str) -> ChatCommand | None:
    return COMMANDS.get(next(iter(line.lower().split()), "help"))


def opens_a_table(line: str) -> bool:
    command = command_named(line)
    return command is not None and isinstance(command.run, Opener)


def looks_like_a_command(line: str) -> bool:
    """Or like a slip for one, as against plain words."""
    first, *rest = line.lower().split() or ["help"]
    if is_a_greeting(line):
        return False
    names = (*COMMANDS, *PLAY.parameters[0].offers())
    return first in COMMANDS or (len(rest) < 3 and bool(nearest(first, names, least=0.75)))


def command_context(coordinator: Coordinator) -> CommandContext:
    scheduler = Scheduler(coordinator.context, lambda due: run_schedule(shared, due))
    agenda = Agenda(coordinator.context, lambda due: appointments.keep(shared, due))
    shared: CommandContext = CommandContext(coordinator, scheduler, agenda)
    return shared


async def run_command(shared: CommandContext, event: Command) -> Reply:
    if not shared.commands.allows(event.person.id, shared.coordinator.context.time.now()):
        raise Refusal("flood", "That is too many at once. Wait a few seconds.")
    if event.sent_at is not None and event.sent_at < shared.coordinator.context.time.now() - _STALE:
        raise Refusal("too_late", "That reached me late, so I have not done it. Send it again.")
    command, request = _read_command(shared, event.place, event.person, event.line, event.values)
    return await command.run(
        replace(request, upload=event.upload, text=event.text, choice=event.choice)
    )


async def run_schedule(shared: CommandContext, schedule: Schedule) -> None:
    try:
        command, request = _read_command(shared, schedule.place, None, schedule.command, {})
        following = next_time(schedule.days, schedule.time, schedule.zone, request.now)
        await command.run(replace(request, owner=schedule.owner, ends_by=following))
    except Refusal as refusal:
        notice = Panel("The scheduled game did not start", refusal.text, tone=Tone.WARN)
        shared.coordinator.context.announce(schedule.place, notice, secrets.token_hex(8))
        if schedule.owner:
            shared.coordinator.context.whisper(
                schedule.owner, notice, schedule.place, has_been_there=True
            )


async def plan_of(shared: CommandContext, place: Place, line: str) -> Plan:
    """What a line would open, or a refusal."""
    command, asked = _read_command(shared, place, None, line, {})
    assert isinstance(command.run, Opener)
    return await command.run.checked_plan(asked)


async def _checked_line(request: Request, line: str) -> tuple[str, str]:
    """Refuse a line that could not open a table."""
    line = line if opens_a_table(line) else f"play {line}"
    plan = await plan_of(request.shared, request.place, line)
    fits = "It plays as many rounds as fit, and ends an hour before the next begins."
    return line, "\n".join(filter(None, (fits * (plan.games[0][1].pace == "day"), plan.warning)))


def _read_command(
    shared: CommandContext,
    place: Place,
    person: Person | None,
    line: str,
    boxes: Mapping[str, str],
) -> tuple[ChatCommand, Request]:
    if len(line) + sum(map(len, boxes.values())) > LONGEST_COMMAND:
        raise Refusal("too_long", f"That command is over {LONGEST_COMMAND} characters. Shorten it.")
    words = words_of(line)
    command = command_named(" ".join(words))
    if command is None:
        raise _unknown_command(words[0])
    values = {name: tidy(value) for name, value in boxes.items()}
    if command.reads_its_own:
        typed = " ".join(values.get(parameter.name, "") for parameter in command.parameters)
        return command, Request(shared, place, person, values, {}, unquoted(f"{line} {typed}")[1:])
    options = read_values(command, [*words[1:], *words_of(values.pop("options", ""))], values)
    return command, Request(shared, place, person, values, options)


def _unknown_command(word: str) -> Refusal:
    if game := nearest(word, PLAY.parameters[0].offers(), least=0.75):
        return Refusal("unknown", f"To start that game, type /gab play {game}")
    return unknown("command", word, (command.name for command in LISTED))
