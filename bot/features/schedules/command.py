"""`/gab schedule`: listing, adding and cancelling a recurring game or night."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from bot.commands.audience import Audience
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.parsing import words_of
from bot.commands.run import plan_of
from bot.commands.scope import Change
from bot.features.daily import post as daily
from bot.features.schedules.describing import described
from bot.features.schedules.starts import cancel
from bot.features.settings import which_zone
from bot.games.catalogue import GAMES
from bot.messages.actions import CommandAction
from bot.messages.panels import Deadline, Form, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, mention, paragraphs, quoted, tidy
from bot.ports.store import Schedule
from bot.times.recurrence import (
    is_once,
    next_time,
)
from bot.times.when import When
from bot.times.zones import (
    meanings,
    names,
    regional_zones,
    unknown_zone,
)

MOST_SCHEDULES = 20
_EXAMPLE = "Like this: /gab schedule friday 8pm London night"
_LONGEST_ZONE = 4
"""The most words that a time zone's name can have."""
_TOKEN = re.compile(r"[0-9a-f]{8}")


async def checked_line(request: Request, typed: str) -> tuple[str, str]:
    """Return the command line to store for what was typed, and any warning. Refuse a bad one."""
    line = " ".join(words_of(typed))
    line = line if request.services.commands.opens_a_table(line) else f"play {line}"
    plan = await plan_of(request, line)
    fits = "It plays as many rounds as fit, and ends an hour before the next begins."
    warnings = (fits if plan.games[0][1].pace == "day" else "", plan.warning)
    return line, "\n".join(filter(None, warnings))


async def visible_daily(request: Request) -> Text:
    """Say when and where the Daily is posted. Empty if it is not, or the asker may not see."""
    settings = await request.settings()
    if settings.daily and settings.home and await Audience.asker(request).may_see(settings.home):
        return (
            daily.described(settings),
            ", in ",
            mention("channel", settings.home, "its channel"),
        )
    return ""


async def visible_schedules(request: Request) -> list[Schedule]:
    schedules = await request.schedules()
    return [one for one in schedules if await Audience.asker(request).may_see(one.place.channel)]


async def _listing(request: Request) -> Panel:
    schedules, the_daily = await visible_schedules(request), await visible_daily(request)
    if not schedules:
        lack = "No game is scheduled." if the_daily else "Nothing is scheduled."
        text = paragraphs(the_daily, f"{lack} An organiser can add something. {_EXAMPLE}")
        return Panel("Schedule", text)
    numbered = list(enumerate(schedules, 1))
    cancels = (command_button(f"Cancel {n}", f"schedule cancel {one.id}") for n, one in numbered)
    return Panel(
        "Schedule",
        lines(*((f"({number}) ", described(one)) for number, one in numbered), the_daily),
        deadline=Deadline("The next opens", min(one.next_at for one in schedules), distant=True),
        buttons=tuple(cancels) if await request.is_organiser() else (),
    )


async def _cancel(request: Request, which: str) -> Reply:
    for number, schedule in enumerate(await visible_schedules(request), 1):
        if which in (schedule.id, str(number)):
            async with request.change() as change:
                await cancel(request, change, schedule.id)
            return note(("Cancelled. ", described(schedule)))
    raise Refusal("stale", "There is no such schedule. See them with /gab schedule.")


class _ScheduleDraft(NamedTuple):
    """A schedule that lacks only its zone."""

    when: When
    command: str
    warning: str


def _is_playable(words: list[str]) -> bool:
    first = "".join(words[:1]).lower()
    return first in ("play", "night", "icebreaker") or GAMES.is_named(first, " ".join(words[:2]))


def _game_last(text: str) -> str:
    """Move a leading game name, as in "stories friday 8pm", to after the day and time."""
    words = text.split()
    if not _is_playable(words):
        return text
    for at in range(1, len(words)):
        if (when := When()).read(rest := " ".join(words[at:])) != rest and when.has_days:
            options = [word for word in words[at:] if "=" in word]
            return " ".join([*(w for w in words[at:] if w not in options), *words[:at], *options])
    return text


def read_schedule(text: str, usual: str = "") -> tuple[When, str, str]:
    """Parse a typed schedule into its days and time, its zone as typed, and what to play."""
    when, zone, example = When(), "", "Like this: friday 8pm night" if usual else _EXAMPLE
    words = when.read(_game_last(re.sub(r"(?i)\bgames? night\b", "night", text))).split()
    if not _is_playable(words):
        starts = (" ".join(words[:size]) for size in range(_LONGEST_ZONE, 0, -1))
        zone = next((start for start in starts if meanings(start)), "")
        words = words[len(zone.split()) :]
        words = words if when.has_days and when.time else when.read(" ".join(words)).split()
    if not (when.has_days and when.time):
        lacking = "the day, as friday, mon-fri or tomorrow"
        lacking = "the time, as 20:00, 8pm or noon" if when.has_days else lacking
        found = (" I could not read ", quoted(words[0], 30), ".") if words else ""
        raise Refusal(
            "bad_command",
            (f"I need {lacking}.", "" if _is_playable(words) else found, f" {example}"),
        )
    if not (words := words or usual.split()):
        raise Refusal("bad_command", f"I need to know what to play. {_EXAMPLE}")
    if start := next((at for at in range(len(words)) if _is_playable(words[at:])), 0):
        raise unknown_zone(" ".join([*zone.split(), *words[:start]]))
    return when, zone, " ".join(words)


async def _add(request: Request) -> Reply:
    await asyncio.to_thread(names)
    when, zone, what = read_schedule(" ".join(request.words))
    wish = _ScheduleDraft(when, *await checked_line(request, what))
    if zone:
        return await _in_zone(request, wish, zone, "in")
    if ours := (await request.community()).settings.zone:
        return await _save(request, wish, ours)
    if meanings(request.asker.zone):
        return await _in_zone(request, wish, request.asker.zone, "ours")
    ask = command_button("Choose it", f"schedule ours {request.hold(wish)}", primary=True)
    why = "I ask only once. It is then the default for schedules, and your weeks turn by it."
    return Panel("What is this community's time zone?", why, buttons=(ask,))


async def _in_zone(request: Request, wish: _ScheduleDraft, typed: str, verb: str) -> Reply:
    """Save a schedule in the typed zone, or refuse if that zone is unknown or ambiguous.

    With the verb "ours", the zone also becomes the community's.
    """
    if not (found := meanings(typed)):
        raise unknown_zone(typed)
    if len(found) > 1:
        raise which_zone(typed, found, f"schedule {verb} {request.hold(wish)} ")
    return await _save(request, wish, found[0], adopted=verb == "ours")


async def _continue_with_zone(request: Request, verb: str, token: str, zone: str) -> Reply:
    """Carry on adding a held schedule once its zone is given, or else show a form for the zone."""
    wish = request.held(token, _ScheduleDraft)
    if typed := zone or tidy(request.text):
        return await _in_zone(request, wish, typed, verb)
    action = str(CommandAction(f"schedule {verb} {token}"))
    hint = "Such as Seattle, Eastern, CET or London time"
    return Form("Your time zone", action, "A large city, or a zone", 60, long=False, hint=hint)


async def _save(
    request: Request, wish: _ScheduleDraft, zone: str, *, adopted: bool = False
) -> Reply:
    schedule = new_schedule(request, wish.when, zone, wish.command)
    async with request.change() as change:
        add_schedule(change, schedule)
        if adopted:
            change.settings.zone = zone
    has_a_zone = (await request.community()).settings.zone
    adopt = command_button("Make this our time zone", f"settings zone={zone}")
    label = "It opens" if is_once(schedule.days) else "The first opens"
    return Panel(
        "Scheduled",
        paragraphs(
            described(schedule),
            "You are in charge of it, and it runs without you.",
            "That is now this community's zone. /gab settings can change it." if adopted else "",
            wish.warning,
        ),
        deadline=Deadline(label, schedule.next_at, distant=True),
        buttons=() if has_a_zone else (adopt,),
        tone=Tone.GOOD,
    )


def new_schedule(request: Request, when: When, zone: str, line: str) -> Schedule:
    """Make a schedule in the request's channel, without saving it. Refuse an impossible time."""
    at = when.time
    try:
        days = when.days(zone, request.now)
    except ValueError:
        raise Refusal("bad_command", "There is no such date. Write it as year-month-day.") from None
    if not (first := next_time(days, at, zone, request.now)):
        raise Refusal("bad_command", "That time has passed. Give a later one, or say tomorrow.")
    return Schedule(
        secrets.token_hex(4), request.place, days, at, zone, line, first, request.asker.id
    )


def add_schedule(change: Change, schedule: Schedule) -> None:
    """Add a schedule as part of a change, unless there are too many or it clashes with one."""
    if len(change.schedules) >= MOST_SCHEDULES:
        text = f"There are {MOST_SCHEDULES} schedules already. Cancel one first."
        raise Refusal("too_many", text)
    if any(_clash(schedule, other) for other in change.schedules.values()):
        raise Refusal("clash", "Something is scheduled here at that time already. Cancel it first.")
    change.schedules[schedule.id] = schedule


def _clash(new: Schedule, other: Schedule) -> bool:
    """Return True if any of a new schedule's first few starts is also another's, in its place."""
    start: float | None = new.next_at
    for _ in range(7 if new.place == other.place else 0):
        if start is None or next_time(other.days, other.time, other.zone, start - 1) == start:
            return start is not None
        start = next_time(new.days, new.time, new.zone, start)
    return False


def _suggest_zones(typed: str, values: Mapping[str, str]) -> list[str]:
    """Suggest matching zones, and the typed text too, since more names are known than listed."""
    wanted = typed.lower().replace(" ", "_")
    return [*(zone for zone in ("UTC", *regional_zones()) if wanted in zone.lower()), typed]


async def _schedule(request: Request) -> Reply:
    first, *rest = [word.lower() for word in request.words] or ["list"]
    if first == "list":
        return await _listing(request)
    await request.require_organiser()
    if first in ("cancel", "remove"):
        return await _cancel(request, " ".join(rest))
    if first in ("in", "ours") and rest and _TOKEN.fullmatch(rest[0]):
        return await _continue_with_zone(request, first, rest[0], " ".join(rest[1:]))
    return await _add(request)


_PARAMETERS = (
    Parameter(
        "when", "Such as friday 8pm, mon-fri noon or tomorrow 9am. Leave out to list and cancel"
    ),
    Parameter("zone", "A city or a time zone, if not this community's", suggest=_suggest_zones),
    Parameter(
        "what",
        "night, icebreaker, or a game with its options",
        suggest=lambda typed, _: [typed, "night", "icebreaker", *GAMES],
    ),
)
_SUMMARY = "List recurring games, or add one in this channel (organiser)"
SCHEDULE = ChatCommand("schedule", _SUMMARY, _schedule, _PARAMETERS, reads_its_own=True)
