"""`/gab schedule`: adding and cancelling a recurring game or night by typing."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.pages import PLANS, number_in, page
from bot.features.schedules.changes import add_schedule, cancel, caught_up, on_its_pattern
from bot.features.schedules.describing import described, next_starts
from bot.features.schedules.listing import listing, plan_button, visible_schedules
from bot.features.schedules.typed import checked_line, phrase_of, what_to_play, which_reading
from bot.features.settings.typed import which_zone
from bot.games.catalogue import GAMES
from bot.messages.actions import CommandAction
from bot.messages.panels import Form, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import paragraphs, tidy
from bot.ports.communities import Schedule
from bot.times.phrase import Phrase
from bot.times.readings import Reading, readings
from bot.times.zones import meanings, regional_zones, unknown_zone

_EXAMPLE = "Like this: /gab schedule friday 8pm London night"
_TOKEN = re.compile(r"[0-9a-f]{8}")


async def delete(request: Request, schedule: Schedule) -> Panel:
    async with request.change() as change:
        await cancel(request, change, schedule.id)
    undo = command_button("Undo", f"plan restore {request.hold(schedule)}")
    return page("Deleted", undo, said=described(schedule), back=PLANS)


async def restore(request: Request, token: str) -> Panel:
    """Bring back the schedule that the asker has just deleted."""
    old = request.held(token, Schedule)
    schedule = caught_up(old, request.now)
    async with request.change() as change:
        if old.id not in change.schedules:
            add_schedule(change, replace(schedule, revision=old.revision + 1))
    return await listing(request, said="It is back. Anyone who was coming must press I'm In again.")


async def _cancel(request: Request, which: str) -> Reply:
    for number, schedule in enumerate(await visible_schedules(request), 1):
        if which in (schedule.id, str(number)):
            return await delete(request, schedule)
    raise Refusal("stale", "There is no such schedule. See them with /gab schedule.")


class _Draft(NamedTuple):
    """A schedule that may still lack its zone, or a choice among its readings."""

    phrase: Phrase
    command: str
    warning: str
    adopts_zone: bool = False
    """Whether its zone is to become the community's."""
    readings: Sequence[Reading] = ()


async def _add(request: Request) -> Reply:
    ours = (await request.settings()).zone
    try:
        phrase = await phrase_of(" ".join(request.words), with_games=True)
        readings(phrase, next(iter(meanings(phrase.zone)), ours or "Etc/GMT+12"), request.now)
    except Refusal as refusal:
        raise Refusal(refusal.name, (refusal.text, f" {_EXAMPLE}")) from None
    if not (what := what_to_play(phrase)):
        raise Refusal("bad_command", f"I need to know what to play. {_EXAMPLE}")
    draft = _Draft(phrase, *await checked_line(request, what))
    if phrase.zone:
        return await _in_zone(request, draft, phrase.zone)
    if ours:
        return await _choose(request, draft, ours)
    draft = draft._replace(adopts_zone=True)
    if meanings(request.asker.zone):
        return await _in_zone(request, draft, request.asker.zone)
    ask = command_button("Choose it", f"schedule in {request.hold(draft)}", primary=True)
    why = "I ask only once. It is then the default for schedules, and your weeks turn by it."
    return Panel("What is this community's time zone?", why, buttons=(ask,))


async def _in_zone(request: Request, draft: _Draft, typed: str) -> Reply:
    if not (found := meanings(typed)):
        raise unknown_zone(typed)
    if len(found) > 1:
        raise which_zone(typed, found, f"schedule in {request.hold(draft)} ")
    return await _choose(request, draft, found[0])


async def _choose(request: Request, draft: _Draft, zone: str) -> Reply:
    found = readings(draft.phrase, zone, request.now)
    if len(found) == 1:
        return await _save(request, draft, found[0])
    token = request.hold(draft._replace(readings=found))
    return which_reading(found, lambda one: f"schedule in {token} {found.index(one)}")


async def _carry_on(request: Request, token: str, answer: str) -> Reply:
    """Go on with a held schedule once its question is answered, or show the form for its zone."""
    draft = request.held(token, _Draft)
    if draft.readings[number_in(answer) :]:
        return await _save(request, request.take(token, _Draft), draft.readings[number_in(answer)])
    if typed := answer or tidy(request.text):
        return await _in_zone(request, draft, typed)
    action = str(CommandAction(f"schedule in {token}"))
    hint = "Such as Seattle, Eastern, CET or London time"
    return Form("Your time zone", action, "A large city, or a zone", 60, long=False, hint=hint)


async def _save(request: Request, draft: _Draft, reading: Reading) -> Reply:
    schedule = new_schedule(request, reading, draft.command)
    async with request.change() as change:
        add_schedule(change, schedule)
        if draft.adopts_zone:
            change.settings.zone = reading.zone
    buttons = [
        plan_button("Undo", "delete", schedule, "yes"),
        plan_button("Change", "change", schedule),
    ]
    if not (await request.settings()).zone:
        buttons.append(command_button("Make this our time zone", f"settings zone={reading.zone}"))
    adopted = "That is now this community's zone. /gab settings can change it."
    return Panel(
        "Scheduled",
        paragraphs(
            described(schedule),
            next_starts(schedule),
            "You are in charge of it, and it runs without you.",
            adopted if draft.adopts_zone else "",
            draft.warning,
        ),
        buttons=buttons,
        tone=Tone.GOOD,
    )


def new_schedule(request: Request, reading: Reading, line: str) -> Schedule:
    """Make a schedule in the request's channel, without saving it."""
    wanted = Schedule(secrets.token_hex(4), request.place, *reading, line, 0, request.asker.id)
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
    if first == "in" and rest and _TOKEN.fullmatch(rest[0]):
        return await _carry_on(request, rest[0], " ".join(rest[1:]))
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
