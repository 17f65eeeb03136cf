"""What an organiser's buttons do to one schedule: skip, move, pause, start, change and delete."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from itertools import islice

from bot.clocks import local_time, moment_of
from bot.commands.declare import Request
from bot.commands.pages import confirmation, number_in, page, page_command, stale
from bot.commands.places import channel_form, picked_channel
from bot.features.schedules import changes
from bot.features.schedules.command import delete, restore
from bot.features.schedules.describing import next_game, next_starts, spoken_time, title_of
from bot.features.schedules.editor import (
    REMINDER_LEADS,
    USUAL_TIMES,
    editor,
    when_page,
    with_other_games,
    with_other_pace,
)
from bot.features.schedules.listing import (
    PLANS,
    has_opened,
    plan_button,
    plan_line,
    visible_schedules,
)
from bot.features.schedules.typed import phrase_of, which_reading
from bot.messages.panels import FormField, Panel, Paragraph, Reply, asking, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, moment
from bot.ports.chat import link_to
from bot.ports.communities import Schedule
from bot.times.readings import Reading, readings
from bot.times.recurrence import Days, next_time, once_on
from bot.times.spoken import spoken_date
from bot.times.zones import only_zone

_MINUTE, _HOUR = 60, 3600
_DATES_OFFERED = 6
_MOVES = {
    "30 minutes earlier": -30 * _MINUTE,
    "15 minutes later": 15 * _MINUTE,
    "30 minutes later": 30 * _MINUTE,
    "An hour later": _HOUR,
}

Action = Callable[[Request, Schedule, str], Awaitable[Reply]]
"""What one verb does, given the schedule and the last word that its button carries."""


def _when(schedule: Schedule) -> Text:
    return moment(schedule.next_at, schedule.zone)


async def _save(
    request: Request, old: Schedule, new: Schedule, news: str = changes.MOVED
) -> Schedule:
    async with request.change() as change:
        if change.schedules.get(old.id) != old:
            raise stale()
        return await changes.save_changed(request, change, new, news)


def _moved(old: Schedule, new: Schedule, said: Text) -> Panel:
    undo = plan_button("Undo", "move-to", new, f"{old.next_at:.0f}")
    return page(title_of(new), undo, said=said, back=PLANS)


async def _which_to_skip(request: Request, old: Schedule, _: str) -> Reply:
    days, first = Days.read(old.days), changes.next_day(old)
    skipped = [day for day in days.skipped if moment_of(day, old.time, old.zone) > request.now]
    planned = list(islice(days.from_day(first), _DATES_OFFERED))
    buttons = (
        plan_button(f"{label} {day:%a} {day.day} {day:%b}", verb, old, str(day.toordinal()))
        for day in sorted([*planned, *skipped[: 2 * _DATES_OFFERED]])
        for label, verb in [("Skip", "skip-on") if day in planned else ("Bring back", "bring-back")]
    )
    return page(f"Skip which {title_of(old)}?", *buttons, back=PLANS)


def _skipping(*, is_skipped: bool) -> Action:
    async def skip(request: Request, old: Schedule, number: str) -> Reply:
        if (
            not 0
            <= (days_on := number_in(number) - local_time(request.now, old.zone).toordinal() + 1)
            < 10_000
        ):
            raise stale()
        day = local_time(request.now, old.zone).date() + timedelta(days_on - 1)
        wanted = changes.with_skip(old, day, request.now, is_skipped=is_skipped)
        state = "is skipped" if is_skipped else "is on again"
        new = await _save(request, old, wanted, f"on {spoken_date(day)} {state}.")
        undo = plan_button("Undo", "bring-back" if is_skipped else "skip-on", new, number)
        said = f"The game on {spoken_date(day)} {state}."
        return page(title_of(new), Paragraph(next_game(new)), undo, said=said, back=PLANS)

    return skip


async def _move(request: Request, old: Schedule, _: str) -> Reply:
    local = local_time(old.next_at, old.zone)
    times = {label: old.next_at + by for label, by in _MOVES.items()}
    times["A day later"] = moment_of(local.date() + timedelta(1), f"{local:%H:%M}", old.zone)
    buttons = (
        plan_button(label, "move-to", old, f"{at:.0f}")
        for label, at in times.items()
        if at > request.now
    )
    about = lines(
        has_opened(request, old),
        ("This moves only the game on ", _when(old), ". Those who are coming are told."),
    )
    return page(
        f"Move {title_of(old)}",
        Paragraph(about),
        *buttons,
        plan_button("Another time", "type-move", old),
        back=PLANS,
    )


async def _move_to(request: Request, old: Schedule, to: str) -> Reply:
    new = await _save(request, old, changes.moved(old, number_in(to), request.now))
    rest = " Later games keep their usual time." if new.moved_from else ""
    return _moved(old, new, ("It is moved to ", _when(new), f".{rest}"))


async def _typed_readings(request: Request, usual: Reading) -> list[Reading]:
    phrase = await phrase_of(request.values["when"])
    if not (phrase.pieces or phrase.zone or phrase.start):
        raise Refusal("when", "Give a day, a time or both, such as saturday 7pm.")
    return readings(
        phrase, only_zone(phrase.zone) if phrase.zone else usual.zone, request.now, usual
    )


async def _type_move(request: Request, old: Schedule, _: str) -> Reply:
    if "when" not in request.values:
        field = FormField("when", "Move it to", hint="Such as 8:45pm, or saturday 7pm")
        return asking(f"Move {title_of(old)}", plan_line("type-move", old), field)
    local = local_time(old.next_at, old.zone)
    found = await _typed_readings(
        request, Reading(once_on(local.date()), f"{local:%H:%M}", old.zone)
    )
    starts = {}
    for reading in found:
        local = local_time(start := next_time(*reading, request.now) or 0, reading.zone)
        starts[Reading(once_on(local.date()), f"{local:%H:%M}", reading.zone)] = f"{start:.0f}"
    if len(starts) == 1:
        return await _move_to(request, old, *starts.values())
    return which_reading(list(starts), lambda one: f"{plan_line('move-to', old)} {starts[one]}")


async def _usual(request: Request, old: Schedule, _: str) -> Reply:
    return await _move_to(request, old, f"{old.usual_start:.0f}")


async def _pause(request: Request, old: Schedule, _: str) -> Reply:
    new = await _save(request, old, replace(old, is_paused=True), "is paused until further notice.")
    said = "It is paused. No game opens until you resume it."
    return page(title_of(new), plan_button("Undo", "resume", new), said=said, back=PLANS)


async def _resume(request: Request, old: Schedule, _: str) -> Reply:
    if old.next_at <= request.now and changes.start_after(old, request.now) is None:
        fix = plan_button("Change the time", "when", old)
        raise Refusal("bad_time", "Its last date has passed. Give it a new one first.", fix)
    wanted = changes.caught_up(replace(old, is_paused=False), request.now)
    new = await _save(request, old, wanted, "is on again.")
    said = ("It is on again. The next game is on ", _when(new), ".")
    return page(title_of(new), plan_button("Undo", "pause", new), said=said, back=PLANS)


async def _start(request: Request, old: Schedule, how: str) -> Reply:
    table = request.coordinator.index.by_place.get(old.place)
    is_due = any(
        one.place == old.place and one.next_at <= request.now and not one.is_paused
        for one in await request.schedules()
    )
    if is_due or (table and (table.game.started or table.game.schedule)):
        text = (
            "A game is on in ",
            link_to(old.place),
            ". Wait for it, or end it there with /gab stop.",
        )
        raise Refusal("busy", text, command_button("Back", PLANS))
    if not how:
        return page(
            f"Start {title_of(old)} now?",
            Paragraph(("The next game is planned for ", _when(old), ".")),
            plan_button("Start now instead", "start", old, "instead"),
            plan_button("Start an extra game", "start", old, "extra"),
            back=PLANS,
        )
    if how == "instead":
        await _save(request, old, changes.moved(old, request.now, 0))
    else:
        today = once_on(local_time(request.now, old.zone).date())
        extra = replace(old, id=secrets.token_hex(4), days=today, moved_from=0)
        async with request.change() as change:
            change.schedules[extra.id] = changes.moved(extra, request.now, 0)
    return page(
        title_of(old), said=("Its lobby is opening in ", link_to(old.place), "."), back=PLANS
    )


async def _delete(request: Request, old: Schedule, sure: str) -> Reply:
    if sure:
        return await delete(request, old)
    question = f"Delete {title_of(old)} ({spoken_time(old)})? To miss one game, use Skip."
    return confirmation(question, "Yes, delete it", f"{plan_line('delete', old)} yes", back=PLANS)


async def _edited(request: Request, old: Schedule, new: Schedule, said: Text = "Saved.") -> Panel:
    return await editor(request, await _save(request, old, new), said)


async def _change(request: Request, old: Schedule, _: str) -> Reply:
    return await editor(request, old)


def _games(verb: str) -> Action:
    async def change_games(request: Request, old: Schedule, name: str) -> Reply:
        new, said = await with_other_games(request, old, verb, name)
        shown = await _edited(request, old, new, said)
        return shown.plus(plan_button("Undo", "games-were", new, request.hold(old.command)))

    return change_games


async def _games_were(request: Request, old: Schedule, token: str) -> Reply:
    return await _edited(request, old, replace(old, command=request.held(token, str)))


async def _pace(request: Request, old: Schedule, pace: str) -> Reply:
    return await _edited(request, old, await with_other_pace(request, old, pace))


async def _remind(request: Request, old: Schedule, lead: str) -> Reply:
    if number_in(lead) not in REMINDER_LEADS:
        raise stale()
    return await _edited(request, old, replace(old, remind_before=int(lead)))


async def _when_page(request: Request, old: Schedule, _: str) -> Reply:
    return when_page(old)


async def _retime(request: Request, old: Schedule, wanted: Reading) -> Reply:
    new = await _save(request, old, changes.retimed(old, wanted, request.now))
    shown = await editor(request, new, lines("Saved.", next_starts(new)))
    return shown.plus(plan_button("Undo", "retime", new, request.hold(changes.reading_of(old))))


async def _retime_as_held(request: Request, old: Schedule, token: str) -> Reply:
    return await _retime(request, old, request.held(token, Reading))


async def _day(request: Request, old: Schedule, weekday: str) -> Reply:
    if (days := Days.read(old.days)).only_weekday is None:
        raise stale()
    moved = days.on_weekday(number_in(weekday) % 7)
    return await _retime(request, old, changes.reading_of(old)._replace(days=str(moved)))


async def _time(request: Request, old: Schedule, at: str) -> Reply:
    if at not in USUAL_TIMES:
        raise stale()
    return await _retime(request, old, changes.reading_of(old)._replace(time=at))


async def _type_when(request: Request, old: Schedule, _: str) -> Reply:
    if "when" not in request.values:
        hint = "Such as 8:45pm, every other friday, or tue and thu 7pm London"
        field = FormField("when", "The new days, time or zone", hint=hint)
        return asking("Change the time", plan_line("type-when", old), field)
    found = await _typed_readings(request, changes.reading_of(old))
    if len(found) == 1:
        return await _retime(request, old, found[0])
    return which_reading(found, lambda one: f"{plan_line('retime', old)} {request.hold(one)}")


async def _where(request: Request, old: Schedule, _: str) -> Reply:
    if "channel" not in request.values:
        return channel_form(plan_line("where", old), old.place.channel)
    place = await picked_channel(request)
    new = old if place.channel == old.place.channel else replace(old, place=place)
    return await editor(
        request, await _save(request, old, new, "has moved to this channel."), "Saved."
    )


_ACTIONS: dict[str, Action] = {
    "skip": _which_to_skip,
    "skip-on": _skipping(is_skipped=True),
    "bring-back": _skipping(is_skipped=False),
    "move": _move,
    "move-to": _move_to,
    "type-move": _type_move,
    "usual": _usual,
    "pause": _pause,
    "resume": _resume,
    "start": _start,
    "delete": _delete,
    "change": _change,
    **{verb: _games(verb) for verb in ("add", "drop", "only")},
    "games-were": _games_were,
    "pace": _pace,
    "remind": _remind,
    "when": _when_page,
    "day": _day,
    "time": _time,
    "type-when": _type_when,
    "retime": _retime_as_held,
    "where": _where,
}


async def _plan(request: Request) -> Reply:
    verb, which, start, last = [*request.words, "", "", "", ""][:4]
    if verb == "restore":
        return await restore(request, which)
    for schedule in await visible_schedules(request):
        if (schedule.id, f"{schedule.next_at:.0f}") == (which, start) and verb in _ACTIONS:
            return await _ACTIONS[verb](request, schedule, last)
    raise stale()


PLAN = page_command("plan", "Skip, move, pause, start, change or delete a schedule", _plan)
