"""One form for a community's channel, zone, weekly game, Daily and role."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from bot.commands.declare import ChatCommand, Request
from bot.commands.places import picked_channel
from bot.commands.scope import Change
from bot.coordinator.community import CommunitySettings, DailyPost
from bot.features.schedules.changes import add_schedule, cancel, retimed, save_changed
from bot.features.schedules.command import checked_line, new_schedule, read_schedule
from bot.features.settings.typed import which_zone
from bot.features.setup.plans import card_key, plans_here, post_card
from bot.games.daily.days import number_at
from bot.messages.panels import (
    Deadline,
    Form,
    FormField,
    Panel,
    Reply,
    Tone,
    asking,
    command_button,
)
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, mention, paragraphs
from bot.ports.store import Schedule
from bot.times.recurrence import DAYS, typed_days
from bot.times.when import When
from bot.times.zones import meanings, names, only_zone, spoken_zone

_LONGEST = 400
_NONE = ("", "none", "no", "off", "never", "-", "n/a")
_NOT_WEEKLY = {"date", "yearless", "soon", "once", "place", "fortnightly"}
_FIELDS = (
    FormField("channel", "Where to play", "channel"),
    FormField("zone", "Your time zone", hint="A large city, or a zone such as Eastern"),
    FormField(
        "weekly", "A weekly game, and when", hint="friday 8pm night, or monday 9:30am icebreaker"
    ),
    FormField(
        "daily",
        "When to post the Daily puzzles",
        hint="9am, weekdays 9am, or mon and thu noon. Empty for never",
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
        own_zone = "" if one.zone == settings.zone else f" {spoken_zone(one.zone)}"
        what = one.command.removeprefix("play ")
        values["weekly"] = f"{typed_days(one.days)} {one.time}{own_zone} {what}"
    if settings.daily:
        usual = {"0123456": "", "01234": "weekdays"}
        days = usual.get(settings.daily.days, typed_days(settings.daily.days))
        values["daily"] = f"{days} {settings.daily.time}".strip()
    return values


def _form(values: Mapping[str, str]) -> Form:
    fields = tuple(replace(one, value=values.get(one.name, "")) for one in _FIELDS)
    return asking("Set up Gabfest", "setup save", *fields, limit=_LONGEST)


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


def _daily_times(typed: str) -> dict[str, str] | None:
    """Return the time and the days that were typed for the Daily, or None if it is to be off."""
    if typed.lower() in _NONE:
        return None
    rest = (when := When()).read(typed)
    if rest not in ("", "only") or not when.time or when.said.keys() & _NOT_WEEKLY:
        fix = "For the Daily, give a time and any days, such as weekdays 9am, with no zone."
        raise Refusal("bad_option", fix)
    return {"time": when.time, "days": "".join(map(str, sorted(when.weekdays or range(len(DAYS)))))}


async def _wanted_weekly(request: Request, typed: str, zone: str) -> tuple[Schedule | None, str]:
    if typed.lower() in _NONE:
        return None, ""
    when, own_zone, what = read_schedule(typed, usual="night")
    line, warning = await checked_line(request, what)
    return new_schedule(request, when, only_zone(own_zone or zone), line), warning


async def _save(request: Request, values: Mapping[str, str]) -> Reply:
    await asyncio.to_thread(names)
    with _refusals_for_field("channel", request, values):
        request = replace(request, place=await picked_channel(replace(request, values=values)))
    with _refusals_for_field("zone", request, values):
        zone = only_zone(values.get("zone", ""))
    with _refusals_for_field("weekly", request, values):
        weekly, warning = await _wanted_weekly(request, values.get("weekly", ""), zone)
    with _refusals_for_field("daily", request, values):
        daily = _daily_times(values.get("daily", ""))
    with _refusals_for_field("role", request, values):
        role = values.get("role", (await request.settings()).role) or None
        if role and (why := await request.context.chat.why_not_pingable(request.place, role)):
            raise Refusal("bad_option", why)

    async with request.change() as change:
        settings, old = change.settings, change.schedules.get(change.settings.weekly or "")
        with _refusals_for_field("weekly", request, values):
            weekly = await _replace_weekly(request, change, weekly)
        settings.daily = _new_daily(request, settings, daily, number_at(request.now, zone))
        settings.home, settings.zone, settings.role = request.place.channel, zone, role
        if weekly or daily:
            await post_card(request)
    problem = await _ensure_card_posted(request) if weekly or daily else ""
    shown = await _confirmation(request, weekly, role, lines(warning, problem))
    if old and not weekly:
        return shown.plus(
            command_button("Bring the game back", f"plan restore {request.hold(old)}")
        )
    return shown


def _new_daily(
    request: Request, settings: CommunitySettings, times: dict[str, str] | None, today: int
) -> DailyPost | None:
    """Return the Daily's post with the form's times. One that has its own channel stays there."""
    old, here = settings.daily, request.place.channel
    if times is None:
        return None
    if old is None:
        return DailyPost(channel=here, time=times["time"], days=times["days"], since=today)
    channel = here if old.channel == settings.home else old.channel
    return old.model_copy(update={**times, "channel": channel})


async def _replace_weekly(
    request: Request, change: Change, wanted: Schedule | None
) -> Schedule | None:
    """Make this the weekly game, changing only what differs, and return its schedule."""
    old = change.schedules.get(change.settings.weekly or "")
    if old and wanted:
        days = old.days if typed_days(old.days) == typed_days(wanted.days) else wanted.days
        has_new_home = old.place.channel == change.settings.home != wanted.place.channel
        new = replace(
            retimed(old, days, wanted.time, wanted.zone, request.now),
            command=wanted.command,
            place=wanted.place if has_new_home else old.place,
        )
        return await save_changed(request, change, new)
    if old:
        await cancel(request, change, old.id)
    if wanted:
        add_schedule(change, wanted)
        change.settings.weekly = wanted.id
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
            "/gab settings changes any of it.",
        ),
        deadline=Deadline("The first game opens", new.next_at, distant=True)
        if new and not new.is_paused
        else None,
        tone=Tone.GOOD,
        pings=(f"&{role}",) if role else (),  # It is private, so this only draws the role's name.
    )


def _who_is_pinged(role: str | None, weekly: Schedule | None) -> Text:
    if role:
        whom = mention("role", role, "the role")
        return ("Before each scheduled game there, I ping ", whom, " and those who press I'm In.")
    return "Before the game, I ping only those who press I'm In." if weekly else ""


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
