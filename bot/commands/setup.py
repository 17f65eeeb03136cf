"""One form for a community's channel, zone, weekly game, Daily and role."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.commands.club.invitations import add_schedule, cancel_schedule
from bot.commands.club.occasion import title_of
from bot.commands.club.recap import plan_recaps
from bot.commands.daily.panels import TODAYS_PUZZLES
from bot.commands.daily.post import plan_posts
from bot.commands.declare import ChatCommand, Request
from bot.commands.parsing import words_of
from bot.commands.schedule import CheckLine, new_schedule, read_schedule, spoken_time
from bot.commands.settings import which_zone
from bot.coordinator.community import CommunitySettings, DailyPost
from bot.coordinator.schedules.recurrence import typed_days
from bot.coordinator.schedules.when import When
from bot.coordinator.schedules.zones import meanings, names, spoken_zone, unknown_zone
from bot.games.daily.days import number_at
from bot.messages.actions import CommandAction
from bot.messages.panels import Deadline, Form, FormField, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, bullets, mention, paragraphs
from bot.ports.chat import ChatError
from bot.ports.events import Place
from bot.ports.store import Schedule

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


def _weekly(request: Request, schedule_id: str | None) -> Schedule | None:
    return request.shared.scheduler.schedules.get(schedule_id or "")


async def _as_it_stands(request: Request) -> dict[str, str]:
    settings, chat = (await request.community()).settings, request.context.chat
    in_a_dm = chat.is_a_dm(request.place)
    values = {
        "channel": settings.home or ("" if in_a_dm else chat.channel_of(request.place).channel),
        "zone": settings.zone or request.asker.zone,
        "role": settings.role or "",
    }
    if one := _weekly(request, settings.weekly):
        values["weekly"] = f"{typed_days(one.days)} {one.time} {one.command.removeprefix('play ')}"
    if settings.daily:
        values["daily"] = "weekdays " * settings.daily.weekdays + settings.daily.time
    return values


def _form(values: Mapping[str, str]) -> Form:
    fields = tuple(replace(one, value=values.get(one.name, "")) for one in _FIELDS)
    action = str(CommandAction("setup save"))
    return Form("Set up Gabfest", action, "", _LONGEST, submit="Save", fields=fields)


@contextmanager
def _about(field: str, request: Request, values: Mapping[str, str]) -> Iterator[None]:
    """A refusal is named after its field, and keeps all that was filled in."""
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


async def _save(request: Request, values: Mapping[str, str], check_line: CheckLine) -> Reply:
    await asyncio.to_thread(names)
    settings = (await request.community()).settings.model_copy(deep=True)
    with _about("channel", request, values):
        if not values.get("channel"):
            raise Refusal("bad_option", "Pick a channel to play in.")
    if values["channel"] != request.place.channel or request.place.thread:
        request = replace(request, place=Place(request.place.community, values["channel"]))
    with _about("zone", request, values):
        zone = _zone(values.get("zone", ""))
    old, new, warning = _weekly(request, settings.weekly), None, ""
    with _about("weekly", request, values):
        if (typed := values.get("weekly", "")).lower() not in _NONE:
            when, own_zone, what = read_schedule(typed, usual="night")
            line, warning = await check_line(request, " ".join(words_of(what)))
            new = new_schedule(request, when, _zone(own_zone or zone), line, settings.weekly)
    if old and new and _is_the_same(old, new):
        new = old
    with _about("daily", request, values):
        daily = _daily(values.get("daily", ""), number_at(request.now, zone))
    with _about("role", request, values):
        role = values.get("role", settings.role) or None
        if role and (why := await request.context.chat.why_not_pingable(request.place, role)):
            raise Refusal("bad_option", why)
    before = (await request.community()).settings
    settings.home, settings.zone, settings.daily = request.place.channel, zone, daily
    settings.weekly, settings.role = new.id if new else None, role
    plans, remind = _plans(new, daily, zone), [command_button("Remind Me", "remind")] * bool(new)
    buttons = (TODAYS_PUZZLES, *remind)
    told = Panel("🎉 Gabfest plays here", plans, buttons=buttons, tone=Tone.PLAY)
    if plans and (before.home != settings.home or not await _retell(request, before, told)):
        with _about("channel", request, values):
            settings.plans = await _tell_the_channel(request, told)
    if not plans or before.home != settings.home:
        await _retell(request, before, Panel(text="Gabfest's plans have changed."))
    await request.save_settings(settings)
    if old and new is not old:
        await cancel_schedule(request, old)
    if new and new is not old:
        await add_schedule(request, new)
    await plan_posts(request)
    await plan_recaps(request, request.place)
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
    """Then it is kept, with its invitation and those who are coming."""
    return typed_days(old.days) == typed_days(new.days) and all(
        getattr(old, key) == getattr(new, key) for key in ("place", "time", "zone", "command")
    )


def _plans(weekly: Schedule | None, daily: DailyPost | None, zone: str) -> Text:
    days = "on weekdays" if daily and daily.weekdays else "every day"
    return bullets(
        f"{title_of(weekly)}: {spoken_time(weekly)}" if weekly else "",
        f"The Daily puzzles: {days} at {daily.time}, {spoken_zone(zone)} time" if daily else "",
    )


async def _retell(request: Request, before: CommunitySettings, panel: Panel) -> bool:
    with suppress(ChatError):
        if before.home and before.plans:
            place = Place(request.place.community, before.home)
            await request.context.chat.edit(place, before.plans, panel)
            return True
    return False


async def _tell_the_channel(request: Request, panel: Panel) -> str:
    """It is also how a channel that the bot cannot post in is found out."""
    try:
        return await request.context.chat.post(request.place, panel, secrets.token_hex(8))
    except ChatError as error:
        raise Refusal("no_access", f"I could not post in that channel. {error}") from None


def setup_command(check_line: CheckLine) -> ChatCommand:
    async def run(request: Request) -> Reply:
        await request.require_organiser()
        if not request.context.chat.resumes_games:
            raise Refusal("wrong_place", "That is for Discord and Slack. Here, try /daily.")
        match list(request.words):
            case ["save"]:
                return await _save(request, request.values, check_line)
            case ["again", token]:
                return _form(request.held(token, dict))
            case ["zone", token, zone]:
                return await _save(request, request.held(token, dict) | {"zone": zone}, check_line)
        return _form(await _as_it_stands(request))

    summary = "Pick a channel, a weekly game and the Daily's time (organiser)"
    return ChatCommand("setup", summary, run, reads_its_own=True)
