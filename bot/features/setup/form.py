"""Saving the one form for a community's channel, zone, weekly game, Daily and role."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.commands.declare import ChatCommand, Request
from bot.commands.pages import stale
from bot.commands.places import picked_channel
from bot.commands.scope import Change
from bot.coordinator.community import CommunitySettings, DailyPost
from bot.features.schedules import changes
from bot.features.schedules.command import new_schedule
from bot.features.schedules.describing import next_starts
from bot.features.schedules.typed import which_reading
from bot.features.settings.typed import load_zone_names, which_zone
from bot.features.setup import fields
from bot.features.setup.plans import card_key, plans_here, post_card
from bot.games.daily.days import number_at
from bot.messages.panels import Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, mention, paragraphs
from bot.ports.communities import Schedule
from bot.times.readings import Reading
from bot.times.recurrence import Days
from bot.times.zones import meanings, only_zone

_SET_BY_THE_FORM = ("home", "zone", "role", "daily", "weekly")


class _Answers(NamedTuple):
    changed: Mapping[str, str]
    """The fields that were changed in the form."""
    chosen: Mapping[str, Reading] = {}
    """For each field that had several readings, the one that was meant."""


class _Saved(NamedTuple):
    """A snapshot of the settings and the schedule that the form sets, for Undo."""

    settings: dict[str, object]
    weekly: Schedule | None

    @classmethod
    def of(cls, change: Change) -> "_Saved":
        settings = {name: getattr(change.settings, name) for name in _SET_BY_THE_FORM}
        return cls(settings, change.schedules.get(change.settings.weekly or ""))


@contextmanager
def _refusals_for_field(field: str, request: Request, answers: _Answers) -> Iterator[None]:
    """Turn a refusal in the block into one about this field, which keeps all that was typed."""
    try:
        yield
    except Refusal as refusal:
        token = request.hold(answers)
        buttons = [command_button("Mend it", f"setup again {token}", primary=True)]
        if refusal.name == "which_zone" and field == "zone":
            zones = meanings(answers.changed.get("zone", ""))
            buttons += which_zone("", zones, f"setup zone {token} ").buttons
        raise Refusal(field, (refusal.text, " Nothing was saved."), *buttons) from None


def _question(request: Request, answers: _Answers, field: str, found: list[Reading]) -> Panel:
    def line_for(reading: Reading) -> str:
        chosen = {**answers.chosen, field: reading}
        return f"setup meant {request.hold(answers._replace(chosen=chosen))}"

    return which_reading(found, line_for)


async def _save(asked: Request, answers: _Answers) -> Reply:
    await load_zone_names()
    values = await fields.current_values(asked) | dict(answers.changed)
    old_game, old_post = await fields.weekly_game(asked), await fields.daily_post(asked)
    with _refusals_for_field("channel", asked, answers):
        request = replace(asked, place=await picked_channel(replace(asked, values=values)))
    with _refusals_for_field("zone", request, answers):
        zone = only_zone(values["zone"])
    with _refusals_for_field("weekly", request, answers):
        games, command, warning = await _weekly(asked, answers, old_game, zone)
    with _refusals_for_field("daily", request, answers):
        posts = await fields.read_daily(values["daily"], zone, request.now)
    with _refusals_for_field("role", request, answers):
        role = values["role"] or None
        if role and (why := await request.context.chat.why_not_pingable(request.place, role)):
            raise Refusal("bad_option", why)
    for field, found in (("weekly", games), ("daily", posts)):
        if found[1:] and field not in answers.chosen:
            return _question(request, answers, field, found)
    game = answers.chosen.get("weekly") or next(iter(games), None)
    post = answers.chosen.get("daily") or next(iter(posts), None)

    async with request.change() as change:
        before, settings = _Saved.of(change), change.settings
        with _refusals_for_field("weekly", request, answers):
            weekly = await _replace_weekly(request, change, old_game, game, command)
        if post or old_post:
            settings.daily = post and _new_daily(request, settings, old_post, post)
        settings.home, settings.zone, settings.role = request.place.channel, zone, role
        if weekly or post:
            await post_card(request)
        undo = command_button("Undo", f"setup undo {request.hold((_Saved.of(change), before))}")
    problem = await _ensure_card_posted(request) if weekly or post else ""
    return (await _confirmation(request, weekly, role, lines(warning, problem))).plus(undo)


async def _weekly(
    request: Request, answers: _Answers, old: Schedule | None, zone: str
) -> tuple[list[Reading], str, str]:
    """Return the weekly game's readings, command and warning.

    If its field was not changed, a game in the community's old zone moves to the new one.
    """
    if old is None or "weekly" in answers.changed:
        return await fields.read_weekly(request, answers.changed.get("weekly", ""), zone)
    follows = old.zone == (await request.settings()).zone
    return [Reading(old.days, old.time, zone if follows else old.zone)], old.command, ""


def _new_daily(
    request: Request, settings: CommunitySettings, old: DailyPost | None, wanted: Reading
) -> DailyPost:
    """Return the Daily's post with the form's times.

    The post moves to the form's channel, unless it was given a channel of its own.
    """
    days, here = "".join(map(str, Days.read(wanted.days).weekdays)), request.place.channel
    if old is None:
        return DailyPost(
            channel=here, time=wanted.time, days=days, since=number_at(request.now, wanted.zone)
        )
    channel = here if old.channel == settings.home else old.channel
    return old.model_copy(update={"time": wanted.time, "days": days, "channel": channel})


async def _replace_weekly(
    request: Request, change: Change, old: Schedule | None, wanted: Reading | None, command: str
) -> Schedule | None:
    """Add, change or cancel the weekly game to match the form, and return its schedule if any."""
    if old and change.schedules.get(old.id) != old:
        raise stale()
    if old and wanted:
        has_new_home = old.place.channel == change.settings.home != request.place.channel
        new = replace(changes.retimed(old, wanted, request.now), command=command)
        return await changes.save_changed(
            request, change, replace(new, place=request.place) if has_new_home else new
        )
    if old:
        await changes.cancel(request, change, old.id)
    if wanted is None:
        return None
    # Two saves at once must make one schedule, so any that has appeared meanwhile makes way.
    other = change.schedules.get(change.settings.weekly or "")
    if other and other.place == request.place:
        return await _replace_weekly(request, change, other, wanted, command)
    changes.add_schedule(change, new := new_schedule(request, wanted, command))
    change.settings.weekly = new.id
    return new


async def _undo(request: Request, after: _Saved, before: _Saved) -> Reply:
    async with request.change() as change:
        if _Saved.of(change) != after:
            raise stale()
        for name, value in before.settings.items():
            setattr(change.settings, name, value)
        old, new = before.weekly, after.weekly
        if new and not (old and old.id == new.id):
            await changes.cancel(request, change, new.id)
        if old and old.id in change.schedules:
            revision = change.schedules[old.id].revision
            restored = replace(changes.caught_up(old, request.now), revision=revision)
            await changes.save_changed(request, change, restored)
        elif old:
            restored = replace(changes.caught_up(old, request.now), revision=old.revision + 1)
            changes.add_schedule(change, restored)
    return note("Everything is as it was before you saved.", command_button("Set Up", "setup"))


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
    request: Request, weekly: Schedule | None, role: str | None, warning: Text
) -> Panel:
    channel = mention("channel", request.place.channel, request.place.name or "that channel")
    return Panel(
        "Gabfest is set up",
        paragraphs(
            ("In ", channel, ":"),
            await plans_here(request) or "Nothing is posted by itself.",
            next_starts(weekly) if weekly else "",
            _who_is_pinged(role, weekly),
            warning,
            "/gab settings changes any of it.",
        ),
        tone=Tone.GOOD,
        pings=(f"&{role}",) if role else (),  # A private reply names the role, with no ping.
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
    changed: Mapping[str, str] = {}
    match list(request.words):
        case ["save", *opened_with]:
            return await _save(
                request, _Answers(fields.changed_fields(request.values, opened_with))
            )
        case ["meant", token]:
            return await _save(request, request.held(token, _Answers))
        case ["zone", token, zone]:
            return await _save(
                request, _Answers({**request.held(token, _Answers).changed, "zone": zone})
            )
        case ["undo", token]:
            return await _undo(request, *request.held(token, tuple))
        case ["again", token]:
            changed = request.held(token, _Answers).changed
    current = await fields.current_values(request)
    return fields.form({**current, **changed}, current)


SETUP = ChatCommand(
    "setup",
    "Pick a channel, a weekly game and the Daily's time (organiser)",
    _setup,
    reads_its_own=True,
)
