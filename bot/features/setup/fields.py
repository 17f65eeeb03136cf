"""The fields of the Set Up form: what they hold now, and reading what was typed in them."""

from collections.abc import Mapping
from dataclasses import replace

from bot.commands.audience import Audience
from bot.commands.declare import Request
from bot.coordinator.community import DailyPost
from bot.coordinator.delivery.posts import hash_of
from bot.features.schedules.changes import reading_of
from bot.features.schedules.typed import checked_line, phrase_of, what_to_play
from bot.messages.panels import Form, FormField, asking
from bot.messages.refusal import Refusal
from bot.ports.communities import Schedule
from bot.times.readings import Reading, readings
from bot.times.recurrence import EVERY_DAY, Days, weekly_on
from bot.times.spoken import typed_clock, typed_days
from bot.times.zones import only_zone, spoken_zone

_LONGEST = 400
_NONE = ("", "none", "no", "off", "never", "-", "n/a")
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


async def _may_read(request: Request, channel: str) -> bool:
    return bool(channel and await Audience.asker(request).may_read(channel))


async def weekly_game(request: Request) -> Schedule | None:
    """Return the weekly game, unless it is in a channel that the asker cannot read."""
    community = await request.community()
    schedule = community.schedules.get(community.settings.weekly or "")
    return schedule if schedule and await _may_read(request, schedule.place.channel) else None


async def daily_post(request: Request) -> DailyPost | None:
    """Return the Daily's post, unless it is in a channel that the asker cannot read."""
    post = (await request.settings()).daily
    return post if post and await _may_read(request, post.channel) else None


async def current_values(request: Request) -> dict[str, str]:
    settings, chat = await request.settings(), request.context.chat
    here = "" if chat.is_a_dm(request.place) else chat.channel_of(request.place).channel
    home = settings.home or ""
    values = {
        "channel": home if await _may_read(request, home) else here,
        "zone": settings.zone or request.asker.zone,
        "weekly": "",
        "daily": "",
        "role": settings.role or "",
    }
    if one := await weekly_game(request):
        own_zone = "" if one.zone == settings.zone else f" {spoken_zone(one.zone)}"
        what = one.command.removeprefix("play ")
        values["weekly"] = f"{typed_days(one.days)} {typed_clock(one.time)}{own_zone} {what}"
    if post := await daily_post(request):
        values["daily"] = f"{typed_days(weekly_on(*map(int, post.days)))} {typed_clock(post.time)}"
    return values


def _fingerprint(value: str) -> str:
    return hash_of(value)[:6]


def form(values: Mapping[str, str], current: Mapping[str, str]) -> Form:
    """Make the form. It carries a fingerprint of each current value, to tell what was changed."""
    fields = tuple(replace(one, value=values.get(one.name, "")) for one in _FIELDS)
    opened_with = " ".join(_fingerprint(current[one.name]) for one in _FIELDS)
    return asking("Set up Gabfest", f"setup save {opened_with}", *fields, limit=_LONGEST)


def changed_fields(values: Mapping[str, str], opened_with: list[str]) -> dict[str, str]:
    """Return the fields that were changed in the form. Another organiser may have set the rest."""
    before = dict(zip((one.name for one in _FIELDS), opened_with, strict=False))
    sent = {one.name: values[one.name] for one in _FIELDS if one.name in values}
    return {name: value for name, value in sent.items() if _fingerprint(value) != before.get(name)}


async def read_weekly(request: Request, typed: str, zone: str) -> tuple[list[Reading], str, str]:
    """Return the readings of the typed weekly game, its command and any warning.

    There are no readings if the field says that there is to be no weekly game.
    """
    if typed.lower() in _NONE:
        return [], "", ""
    phrase, old = await phrase_of(typed, with_games=True), await weekly_game(request)
    zone = only_zone(phrase.zone) if phrase.zone else zone
    readings(phrase, zone, request.now)  # It must have both its days and its time.
    found = readings(phrase, zone, request.now, reading_of(old) if old else None)
    what = what_to_play(phrase)
    has_a_game = what and "=" not in what.split()[0]
    return found, *await checked_line(request, what if has_a_game else f"night {what}")


async def read_daily(typed: str, zone: str, now: float) -> list[Reading]:
    if typed.lower() in _NONE:
        return []
    phrase = await phrase_of(typed)
    if not (phrase.has_days or phrase.said("every")):
        phrase.weekdays, phrase.pieces["unit"] = set(EVERY_DAY), ["day"]
    found = [
        one
        for one in readings(phrase, zone, now)
        if one.days == weekly_on(*Days.read(one.days).weekdays) and one.time < "24"
    ]
    if phrase.zone or not found:
        raise Refusal(
            "bad_option",
            "For the Daily, give a time and any days, such as weekdays 9am, with no zone.",
        )
    return found
