"""`/gab schedule`: adding and cancelling a recurring game or night by typing."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.pages import number_in, page
from bot.commands.parsing import words_of
from bot.commands.run import plan_of
from bot.features.schedules.changes import add_schedule, cancel, on_its_pattern, skipped
from bot.features.schedules.describing import described
from bot.features.schedules.listing import PLANS, listing, plan_button, visible_schedules
from bot.features.settings.typed import which_zone
from bot.games.catalogue import GAMES
from bot.messages.actions import CommandAction
from bot.messages.panels import Deadline, Form, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import paragraphs, quoted, tidy
from bot.ports.store import Schedule
from bot.times.recurrence import (
    is_once,
    typed_days,
)
from bot.times.when import When
from bot.times.zones import (
    meanings,
    names,
    only_zone,
    regional_zones,
    unknown_zone,
)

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


async def delete(request: Request, schedule: Schedule) -> Panel:
    async with request.change() as change:
        await cancel(request, change, schedule.id)
    undo = command_button("Undo", f"plan restore {request.hold(schedule)}")
    return page("Cancelled", undo, said=described(schedule), back=PLANS)


async def restore(request: Request, token: str) -> Panel:
    """Bring back the schedule that the asker has just deleted."""
    old = request.held(token, Schedule)
    schedule = old if old.next_at > request.now else skipped(old, request.now)
    async with request.change() as change:
        if old.id not in change.schedules:
            add_schedule(change, replace(schedule, revision=old.revision + 1))
    return await listing(request, said="It is back. Anyone who was coming must press I'm In again.")


async def _cancel(request: Request, which: str) -> Reply:
    for number, schedule in enumerate(await visible_schedules(request), 1):
        if which in (schedule.id, str(number)):
            return await delete(request, schedule)
    raise Refusal("stale", "There is no such schedule. See them with /gab schedule.")


def read_new_times(typed: str, old: Schedule, now: float) -> tuple[str, str, str]:
    """Return a schedule's days, time and zone, with whichever of them were typed replaced."""
    rest = (when := When()).read(typed)
    if not (when.has_days or when.time or rest):
        raise Refusal("when", "Give a day, a time or both, such as saturday 7pm.")
    zone, when.time = only_zone(rest) if rest else old.zone, when.time or old.time
    days = _days_of(when, zone, now) if when.has_days else old.days
    return old.days if typed_days(days) == typed_days(old.days) else days, when.time, zone


def _days_of(when: When, zone: str, now: float) -> str:
    try:
        return when.days(zone, now)
    except ValueError:
        raise Refusal("bad_command", "There is no such date. Write it as year-month-day.") from None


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
        buttons=(plan_button("Change", "change", schedule), *(() if has_a_zone else (adopt,))),
        tone=Tone.GOOD,
    )


def new_schedule(request: Request, when: When, zone: str, line: str) -> Schedule:
    """Make a schedule in the request's channel, without saving it. Refuse an impossible time."""
    days = _days_of(when, zone, request.now)
    wanted = Schedule(
        secrets.token_hex(4), request.place, days, when.time, zone, line, 0, request.asker.id
    )
    return on_its_pattern(wanted, request.now)


def _suggest_zones(typed: str, values: Mapping[str, str]) -> list[str]:
    """Suggest matching zones, and the typed text too, since more names are known than listed."""
    wanted = typed.lower().replace(" ", "_")
    return [*(zone for zone in ("UTC", *regional_zones()) if wanted in zone.lower()), typed]


async def _schedule(request: Request) -> Reply:
    first, *rest = [word.lower() for word in request.words] or ["list"]
    if first == "list":
        return await listing(request, number_in("".join(rest)))
    await request.require_organiser()
    if first in ("cancel", "remove"):
        return await _cancel(request, " ".join(rest))
    if first in ("in", "ours") and rest and _TOKEN.fullmatch(rest[0]):
        return await _continue_with_zone(request, first, rest[0], " ".join(rest[1:]))
    return await _add(request)


_PARAMETERS = (
    Parameter(
        "when", "Such as friday 8pm, mon-fri noon or tomorrow 9am. Leave out to see or change"
    ),
    Parameter("zone", "A city or a time zone, if not this community's", suggest=_suggest_zones),
    Parameter(
        "what",
        "night, icebreaker, or a game with its options",
        suggest=lambda typed, _: [typed, "night", "icebreaker", *GAMES],
    ),
)
_SUMMARY = "See what is planned. Organisers can add, skip, move or pause a game"
SCHEDULE = ChatCommand("schedule", _SUMMARY, _schedule, _PARAMETERS, reads_its_own=True)
