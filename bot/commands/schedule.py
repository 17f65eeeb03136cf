"""A recurring game or night."""

import re
import secrets
from collections.abc import Awaitable, Callable, Mapping

from bot.commands.audience import may_show
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.parsing import words_of
from bot.coordinator.schedules.recurrence import (
    next_time,
    read_days,
    read_time,
    read_zone,
    spoken_days,
    zones,
)
from bot.games.catalogue import GAMES
from bot.messages.panels import Deadline, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, paragraphs, printed, quoted
from bot.ports.store import Schedule

MOST_SCHEDULES = 20
_EXAMPLE = "Like this: /gab schedule friday 20:00 Europe/London night"
_FILLERS = ("add", "every", "on", "at", "and")

CheckLine = Callable[[Request, str], Awaitable[str]]


def _described(schedule: Schedule) -> Text:
    when = f"{spoken_days(schedule.days)} at {schedule.time}, {schedule.zone} time: "
    where = printed(f" in {schedule.place.name}") if schedule.place.name else ""
    return (when, printed(schedule.command.removeprefix("play ")), where)


async def _visible(request: Request) -> list[Schedule]:
    schedules = request.shared.scheduler.of(request.place.community)
    return [one for one in schedules if await may_show(request, one.place.channel)]


async def _listing(request: Request) -> Panel:
    schedules = await _visible(request)
    if not schedules:
        return Panel(
            "Schedule", f"Nothing is scheduled. An organiser can add something. {_EXAMPLE}"
        )
    numbered = list(enumerate(schedules, 1))
    cancels = (command_button(f"Cancel {n}", f"schedule cancel {one.id}") for n, one in numbered)
    return Panel(
        "Schedule",
        lines(*((f"({number}) ", _described(one)) for number, one in numbered)),
        deadline=Deadline("The next opens", min(one.next_at for one in schedules), distant=True),
        buttons=tuple(cancels) if await request.is_organiser() else (),
    )


async def _cancel(request: Request, which: str) -> Reply:
    for number, schedule in enumerate(await _visible(request), 1):
        if which in (schedule.id, str(number)):
            await request.shared.scheduler.cancel(schedule.id)
            return note(("Cancelled. ", _described(schedule)))
    raise Refusal("stale", "There is no such schedule. See them with /gab schedule.")


def _when(words: list[str]) -> tuple[str, str]:
    """Take the days and the time off the front of the words, in either order."""
    days = at = ""
    while words and (read_days(words[0]) or read_time(words[0]) or words[0].lower() in _FILLERS):
        word = words.pop(0)
        days, at = "".join(sorted({*days, *read_days(word)})), read_time(word) or at
    if not (days and at):
        lacking = "the time, as 20:00 or 8pm" if days else "the day, as friday, weekdays or daily"
        found = (" I could not read ", quoted(words[0], 30), ".") if words else ""
        raise Refusal("bad_command", (f"I need {lacking}.", found, f" {_EXAMPLE}"))
    return days, at


async def _add(request: Request, check_line: CheckLine) -> Reply:
    words = words_of(re.sub(r"(?<=\d) ([ap]m)\b", r"\1", " ".join(request.words), flags=re.I))
    days, at = _when(words)
    if len(words) < 2:
        raise Refusal("bad_command", f"I need the time zone, and then what to play. {_EXAMPLE}")
    if "_".join(words[:2]).lower() in zones():  # New York
        words[:2] = ["_".join(words[:2])]
    zone, command = read_zone(words[0]), await check_line(request, " ".join(words[1:]))
    others = request.shared.scheduler.of(request.place.community)
    if len(others) >= MOST_SCHEDULES:
        raise Refusal(
            "too_many", f"There are {MOST_SCHEDULES} schedules already. Cancel one first."
        )
    if any(
        (o.place, o.time, o.zone) == (request.place, at, zone) and {*o.days} & {*days}
        for o in others
    ):
        raise Refusal("clash", "Something is scheduled here at that time already. Cancel it first.")
    first = next_time(days, at, zone, request.now)
    schedule = Schedule(
        secrets.token_hex(4), request.place, days, at, zone, command, first, request.asker.id
    )
    await request.shared.scheduler.add(schedule)
    return Panel(
        "Scheduled",
        paragraphs(_described(schedule), "You are in charge of it, and it runs without you."),
        deadline=Deadline("The first opens", first, distant=True),
        tone=Tone.GOOD,
    )


def _suggest_zones(typed: str, values: Mapping[str, str]) -> list[str]:
    wanted = typed.lower().replace(" ", "_")
    return list(dict.fromkeys(zone for name, zone in zones().items() if wanted in name))


def schedule_command(check_line: CheckLine) -> ChatCommand:
    async def run(request: Request) -> Reply:
        first, *rest = [word.lower() for word in request.words] or ["list"]
        if first == "list":
            return await _listing(request)
        await request.require_organiser()
        if first in ("cancel", "remove"):
            return await _cancel(request, " ".join(rest))
        return await _add(request, check_line)

    parameters = (
        Parameter("when", "Such as friday 20:00, or weekdays 9:30am. Leave out to list and cancel"),
        Parameter("zone", "A time zone, such as Europe/London", suggest=_suggest_zones),
        Parameter(
            "what",
            "night, icebreaker, or a game with its options",
            suggest=lambda typed, _: [typed, "night", "icebreaker", *GAMES],
        ),
    )
    summary = "List recurring games, or add one in this channel (organiser)"
    return ChatCommand("schedule", summary, run, parameters, reads_its_own=True)
