"""An organiser's buttons for the Daily's post: its days, time and channel, and one day's change."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.clocks import local_time
from bot.commands.audience import Audience
from bot.commands.declare import Request
from bot.commands.pages import PLANS, confirmation, number_in, page, page_command, picker, stale
from bot.commands.places import channel_form, picked_channel, usual_channel
from bot.coordinator.community import CommunitySettings, DailyPost
from bot.features.daily.post import JOB, REST, described, key_of, next_day_posted, post_time
from bot.features.settings.zone import usual_zone, zone_form
from bot.games.daily.days import number_at
from bot.messages.panels import Button, Choices, Item, Panel, Paragraph, Reply, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, moment
from bot.ports.chat import link_to
from bot.ports.events import Place
from bot.times.recurrence import DAYS

_TIMES = {f"{hour:02}:00": f"{hour:02}:00" for hour in range(24)}
_EXCEPTIONS_KEPT_FOR = 60
"""The days for which a skipped day is remembered, so that it breaks no streak."""


def _button(label: str, *words: object, primary: bool = False) -> Button:
    return command_button(label, " ".join(map(str, ("daily-plan", *words))), primary=primary)


def next_post_line(settings: CommunitySettings, now: float) -> Text:
    day = next_day_posted(settings, now)
    at = None if day is None else post_time(settings, day)
    return ("Next: ", moment(at, settings.zone)) if at else ""


def actions(settings: CommunitySettings, now: float) -> Choices:
    buttons = [_button("Resume the Daily", "resume")]
    if (day := next_day_posted(settings, now)) is not None:
        buttons = [
            _button("Skip the next Daily", "on", day, "skip"),
            _button("Move the next Daily", "move", day),
            _button("Pause the Daily", "pause"),
            _button("Post the Daily now", "now"),
        ]
    today = number_at(now, settings.zone)
    if settings.daily and any(day >= today for day in settings.daily.exceptions):
        buttons.append(_button("Back to its usual times", "usual"))
    buttons += [_button("Change the Daily", "change"), _button("Delete the Daily", "delete")]
    return Choices("Skip, move or change it…", tuple(buttons))


@asynccontextmanager
async def _editing(request: Request) -> AsyncIterator[DailyPost]:
    async with request.change() as change:
        if (post := change.settings.daily) is None:
            raise stale()
        oldest = number_at(request.now, change.settings.zone) - _EXCEPTIONS_KEPT_FOR
        post.exceptions = {day: at for day, at in post.exceptions.items() if day >= oldest}
        yield post


async def _done(request: Request, said: str, undo: Button | None = None) -> Panel:
    following = next_post_line(await request.settings(), request.now)
    return page(
        "The Daily", Paragraph(following) if following else None, undo, said=said, back=PLANS
    )


async def _editor(request: Request, said: str = "") -> Panel:
    if (post := (await request.settings()).daily) is None:
        raise stale()
    where = link_to(Place(request.place.community, post.channel))
    days = (
        _button(f"✓ {day[:3].title()}", "day", number, "off", primary=True)
        if str(number) in post.days
        else _button(day[:3].title(), "day", number, "on")
        for number, day in enumerate(DAYS)
    )
    return page(
        "Change the Daily",
        Paragraph(f"{await described(request)}."),
        Item("Where", where, _button("Change the channel", "where")),
        picker("Time", "daily-plan time ", _TIMES, post.time),
        Item("Days", "Tap a day to add it or take it out. A day with no post breaks no streak."),
        *days,
        said=said,
        back=PLANS,
    )


async def _add(request: Request) -> Reply:
    if (zone := await usual_zone(request)) is None:
        return zone_form("daily-plan add")
    if (place := await usual_channel(request)) is None:
        if "zone" in request.values:  # A form cannot follow a form.
            return page(
                "The Daily",
                _button("Pick its channel", "add"),
                said="The zone is saved.",
                back=PLANS,
            )
        return channel_form("daily-plan add")
    async with request.change() as change:
        new = DailyPost(channel=place.channel, time="09:00", since=number_at(request.now, zone))
        change.settings.daily = change.settings.daily or new
        await request.notices.remove(request.place.community, REST)
    return await _editor(request, "The Daily is on.")


async def _change_one_day(request: Request, day: int, at: str) -> Reply:
    """Skip one day's post, move it to a time, or put it back as usual."""
    async with _editing(request) as post:
        before = post.exceptions.pop(day, "usual") or "skip"
        if at == "skip" or at in _TIMES:
            post.exceptions[day] = _TIMES.get(at, "")
    said = {"skip": "That post is skipped.", "usual": "That post is as usual."}
    return await _done(
        request, said.get(at, "That post is moved."), _button("Undo", "on", day, before)
    )


async def _move(request: Request, day: int) -> Reply:
    settings = await request.settings()
    local = local_time(request.now, settings.zone)
    is_today = day <= number_at(request.now, settings.zone)
    times = (_button(at, "on", day, at) for at in _TIMES if not is_today or at > f"{local:%H:%M}")
    return page(
        "Move the next Daily", Paragraph(next_post_line(settings, request.now)), *times, back=PLANS
    )


async def _post_now(request: Request) -> Reply:
    here, zone = request.place.community, (await request.settings()).zone
    if await request.notices.get(here, key_of(today := number_at(request.now, zone))):
        raise Refusal(
            "posted", "Today's Daily has been posted already.", command_button("Back", PLANS)
        )
    async with request.store.transaction():
        async with _editing(request) as post:
            post.since = today
            post.exceptions[today] = f"{local_time(request.now, zone):%H:%M}"
        await request.services.jobs.run_soon(request, JOB)
    return await _done(request, "Today's Daily is on its way.")


async def _set_day(request: Request, day: str, *, is_on: bool) -> Reply:
    async with _editing(request) as post:
        post.days = "".join(sorted({*post.days, day} if is_on else {*post.days} - {day}))
        if not post.days:
            raise Refusal(
                "last_day", "That is its only day. Add another first.", _button("Back", "change")
            )
    return await _editor(request, "Saved.")


async def _daily_plan(request: Request) -> Reply:
    settings = await request.settings()
    today = number_at(request.now, settings.zone)
    if settings.daily and not await Audience.asker(request).may_read(settings.daily.channel):
        raise stale()
    match request.words:
        case ["add"]:
            return await _add(request)
        case ["change"]:
            return await _editor(request)
        case ["on", day, at] if today <= number_in(day) < today + 366:
            return await _change_one_day(request, int(day), at)
        case ["move", day]:
            return await _move(request, number_in(day))
        case ["now"]:
            return await _post_now(request)
        case ["usual"]:
            async with _editing(request) as post:
                post.exceptions = {day: at for day, at in post.exceptions.items() if day < today}
            return await _done(request, "The Daily is back at its usual times.")
        case ["pause"]:
            async with _editing(request) as post:
                post.is_paused = True
            return await _done(
                request,
                "Its post is paused. People can still play /gab daily.",
                _button("Undo", "resume"),
            )
        case ["resume"]:
            async with _editing(request) as post:
                post.is_paused, post.since = False, today
                await request.notices.remove(request.place.community, REST)
            return await _done(request, "The Daily is on again.", _button("Undo", "pause"))
        case ["day", day, ("on" | "off") as state]:
            return await _set_day(request, str(number_in(day) % 7), is_on=state == "on")
        case ["time", at] if at in _TIMES:
            async with _editing(request) as post:
                post.time = at
            return await _editor(request, "Saved.")
        case ["where"] if "channel" in request.values:
            place = await picked_channel(request)
            async with _editing(request) as post:
                post.channel = place.channel
            return await _editor(request, "Saved.")
        case ["where"]:
            return channel_form("daily-plan where")
        case ["delete"]:
            question = "Stop posting the Daily? Streaks stay, and people can still play /gab daily."
            return confirmation(question, "Yes, delete it", "daily-plan delete yes", back=PLANS)
        case ["delete", "yes"]:
            async with request.change() as change:
                change.settings.daily = None
            return await _done(request, "The Daily is no longer posted.")
    raise stale()


DAILY_PLAN = page_command("daily-plan", "Skip, move, pause or change the Daily's post", _daily_plan)
