"""One form for a community's channel, zone, weekly game, Daily and role."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from bot.commands.declare import ChatCommand, Request
from bot.commands.scope import Change
from bot.coordinator.community import DailyPost
from bot.features.schedules.command import add_schedule, checked_line, new_schedule, read_schedule
from bot.features.schedules.starts import cancel
from bot.features.settings import which_zone
from bot.features.setup.plans import card_key, plans_here, post_card
from bot.games.daily.days import number_at
from bot.messages.actions import CommandAction
from bot.messages.panels import Deadline, Form, FormField, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, mention, paragraphs
from bot.ports.events import Place
from bot.ports.store import Schedule
from bot.times.recurrence import typed_days
from bot.times.when import When
from bot.times.zones import meanings, names, unknown_zone

_LONGEST = 200
_NONE = ("", "none", "no", "off", "never", "-", "n/a")
_FIELDS = (
    FormField("channel", "Where to play", "channel"),
    FormField("zone", "Your time zone", hint="A large city, or a zone such as Eastern"),
    FormField(
        "weekly", "A weekly game, and when", hint="friday 8pm night, or monday 9:30am icebreaker"
    ),
    FormField(
        "daily", "When to post the Daily puzzles", hint="9am, or weekdays 9am. Empty for never"
    ),
    FormField("role", "Who to ping before the weekly game", "role"),
)


async def _current_values(request: Request) -> dict[str, str]:
    settings, chat = (await request.community()).settings, request.context.chat
    in_a_dm = chat.is_a_dm(request.place)
    values = {
        "channel": settings.home or ("" if in_a_dm else chat.channel_of(request.place).channel),
        "zone": settings.zone or request.asker.zone,
        "role": settings.role or "",
    }
    if one := (await request.community()).schedules.get(settings.weekly or ""):
        values["weekly"] = f"{typed_days(one.days)} {one.time} {one.command.removeprefix('play ')}"
    if settings.daily:
        days = "weekdays " if settings.daily.weekdays else ""
        values["daily"] = days + settings.daily.time
    return values


def _form(values: Mapping[str, str]) -> Form:
    fields = tuple(replace(one, value=values.get(one.name, "")) for one in _FIELDS)
    action = str(CommandAction("setup save"))
    return Form("Set up Gabfest", action, "", _LONGEST, submit="Save", fields=fields)


@contextmanager
def _refusals_for_field(field: str, request: Request, values: Mapping[str, str]) -> Iterator[None]:
    """Turn a refusal in the block into one about this field, which keeps all that was typed."""
    try:
        yield
    except Refusal as refusal:
        token = request.hold(dict(values))
        buttons = [command_button("Mend it", f"setup again {token}", primary=True)]
        if refusal.name == "which_zone":
            buttons += which_zone("", meanings(values["zone"]), f"setup zone {token} ").buttons
        raise Refusal(field, (refusal.text, " Nothing was saved."), *buttons) from None


def _zone(typed: str) -> str:
    if not typed:
        raise Refusal("bad_zone", "I need your time zone: a large city, or a zone such as Eastern.")
    if not (found := meanings(typed)):
        raise unknown_zone(typed)
    if len(found) > 1:
        raise Refusal("which_zone", f"That zone could be {' or '.join(found)}. Say which.")
    return found[0]


def _daily(typed: str, today: int) -> DailyPost | None:
    if typed.lower() in _NONE:
        return None
    rest = (when := When()).read(typed)
    if (
        rest not in ("", "only")
        or not when.time
        or when.weekdays not in (set(), {*range(5)}, {*range(7)})
    ):
        raise Refusal(
            "bad_option", "For the Daily, give a time such as 9am, or weekdays 9am, with no zone."
        )
    return DailyPost(time=when.time, weekdays=len(when.weekdays) == 5, since=today)


async def _save(request: Request, values: Mapping[str, str]) -> Reply:
    await asyncio.to_thread(names)
    chat, weekly, warning = request.context.chat, None, ""
    with _refusals_for_field("channel", request, values):
        if not values.get("channel"):
            raise Refusal("bad_option", "Pick a channel to play in.")
        if values["channel"] != request.place.channel or request.place.thread:
            request = replace(request, place=Place(request.place.community, values["channel"]))
        if why := await chat.why_not_postable(request.place):
            raise Refusal("no_access", f"I cannot post in that channel. {why}")
    with _refusals_for_field("zone", request, values):
        zone = _zone(values.get("zone", ""))
    with _refusals_for_field("weekly", request, values):
        if (typed := values.get("weekly", "")).lower() not in _NONE:
            when, own_zone, what = read_schedule(typed, usual="night")
            line, warning = await checked_line(request, what)
            weekly = new_schedule(request, when, _zone(own_zone or zone), line)
    with _refusals_for_field("daily", request, values):
        daily = _daily(values.get("daily", ""), number_at(request.now, zone))
    with _refusals_for_field("role", request, values):
        role = values.get("role", (await request.settings()).role) or None
        if role and (why := await chat.why_not_pingable(request.place, role)):
            raise Refusal("bad_option", why)

    async with request.change() as change:
        with _refusals_for_field("weekly", request, values):
            weekly = await _replace_weekly(request, change, weekly)
        settings = change.settings
        settings.home, settings.zone = request.place.channel, zone
        settings.daily, settings.role = daily, role
        if weekly or daily:
            await post_card(request)
    problem = await _ensure_card_posted(request) if weekly or daily else ""
    return await _confirmation(request, weekly, role, lines(warning, problem))


async def _replace_weekly(
    request: Request, change: Change, wanted: Schedule | None
) -> Schedule | None:
    """Make this the weekly game, and return the schedule that now stands for it."""
    old = change.schedules.get(change.settings.weekly or "")
    if old and wanted and _is_the_same(old, wanted):
        return old
    if old:
        await cancel(request, change, old.id)
    if wanted:
        add_schedule(change, wanted)
    change.settings.weekly = wanted.id if wanted else None
    return wanted


async def _ensure_card_posted(request: Request) -> str:
    """Wait for the card, and post it again if it was deleted. Say what is wrong, if anything."""
    (failure,) = await request.notices.first_try(
        (request.place.community, card_key(request.place.channel))
    )
    if failure:
        return (
            f"⚠️ It is saved, but I could not post in that channel, and am trying again. {failure}"
        )
    async with request.change():
        await post_card(request)
    return ""


async def _confirmation(
    request: Request, new: Schedule | None, role: str | None, warning: Text
) -> Panel:
    plans = await plans_here(request)
    where = (
        "In ",
        mention("channel", request.place.channel, request.place.name or "that channel"),
        ":",
    )
    return Panel(
        "Gabfest is set up",
        paragraphs(
            where,
            plans or "Nothing is posted by itself.",
            _who_is_pinged(role, new),
            warning,
            "/gab setup changes it.",
        ),
        deadline=Deadline("The first game opens", new.next_at, distant=True) if new else None,
        tone=Tone.GOOD,
        pings=(f"&{role}",) if role else (),  # It is private, so this only draws the role's name.
    )


def _who_is_pinged(role: str | None, weekly: Schedule | None) -> Text:
    if role:
        whom = mention("role", role, "the role")
        return ("Before each scheduled game there, I ping ", whom, " and those who press I'm In.")
    return "Before the game, I ping only those who press I'm In." if weekly else ""


def _is_the_same(old: Schedule, new: Schedule) -> bool:
    """Return True if the schedule is unchanged, so that its invitation and RSVPs can stay."""
    return typed_days(old.days) == typed_days(new.days) and all(
        getattr(old, key) == getattr(new, key) for key in ("place", "time", "zone", "command")
    )


async def _setup(request: Request) -> Reply:
    await request.require_organiser()
    if not request.context.chat.resumes_games:
        raise Refusal("wrong_place", "That is for Discord and Slack. Here, try /daily.")
    match list(request.words):
        case ["save"]:
            return await _save(request, request.values)
        case ["again", token]:
            return _form(request.held(token, dict))
        case ["zone", token, zone]:
            return await _save(request, request.held(token, dict) | {"zone": zone})
    return _form(await _current_values(request))


SETUP = ChatCommand(
    "setup",
    "Pick a channel, a weekly game and the Daily's time (organiser)",
    _setup,
    reads_its_own=True,
)
