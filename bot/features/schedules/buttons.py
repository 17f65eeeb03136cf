"""What an organiser's buttons do to one schedule: skip, move, pause, start, change and delete."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.commands.declare import Request
from bot.commands.pages import confirmation, number_in, page, page_command, stale
from bot.commands.places import channel_form, picked_channel
from bot.features.schedules import changes
from bot.features.schedules.command import delete, read_new_times, restore
from bot.features.schedules.describing import spoken_time, title_of
from bot.features.schedules.editor import (
    REMINDER_LEADS,
    USUAL_TIMES,
    editor,
    when_page,
    with_other_games,
    with_other_pace,
)
from bot.features.schedules.listing import PLANS, plan_button, plan_line, visible_schedules
from bot.messages.panels import FormField, Panel, Paragraph, Reply, asking, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, moment
from bot.ports.chat import link_to
from bot.ports.store import Schedule
from bot.times.recurrence import is_once, next_time, on_weekday, only_weekday
from bot.times.zones import names

_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600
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


def _done(old: Schedule, new: Schedule, said: Text) -> Panel:
    """Say what has become of the next game, with a button that puts it back as it was."""
    undo = plan_button("Undo", "undo", new, f"{old.next_at:.0f},{old.moved_from:.0f}")
    return page(title_of(new), undo, said=said, back=PLANS)


async def _skip(request: Request, old: Schedule, _: str) -> Reply:
    new = await _save(request, old, changes.skipped(old, request.now), "is skipped this time.")
    return _done(
        old, new, ("The game on ", _when(old), " is skipped. The next is on ", _when(new), ".")
    )


async def _move(request: Request, old: Schedule, _: str) -> Reply:
    local = datetime.fromtimestamp(old.next_at, ZoneInfo(old.zone))
    times = {label: old.next_at + by for label, by in _MOVES.items()}
    times["A day later"] = next_time("0123456", f"{local:%H:%M}", old.zone, old.next_at) or 0
    buttons = (
        plan_button(label, "move-to", old, f"{at:.0f}")
        for label, at in times.items()
        if at > request.now
    )
    about = Paragraph(
        ("This moves only the game on ", _when(old), ". Those who are coming are told.")
    )
    return page(
        f"Move {title_of(old)}",
        about,
        *buttons,
        plan_button("Another time", "type-move", old),
        back=PLANS,
    )


async def _move_to(request: Request, old: Schedule, to: str) -> Reply:
    new = await _save(request, old, changes.moved(old, number_in(to), request.now))
    rest = "" if is_once(new.days) else " Later games keep their usual time."
    return _done(old, new, ("It is moved to ", _when(new), f".{rest}"))


async def _type_move(request: Request, old: Schedule, _: str) -> Reply:
    if "when" not in request.values:
        field = FormField("when", "Move it to", hint="Such as 8:45pm, or saturday 7pm")
        return asking(f"Move {title_of(old)}", plan_line("type-move", old), field)
    local = datetime.fromtimestamp(old.next_at, ZoneInfo(old.zone))
    this_game = replace(old, days=local.date().isoformat(), time=f"{local:%H:%M}")
    await asyncio.to_thread(names)
    start = next_time(*read_new_times(request.values["when"], this_game, request.now), request.now)
    return await _move_to(request, old, f"{start or 0:.0f}")


async def _undo(request: Request, old: Schedule, before: str) -> Reply:
    start, _, moved_from = before.partition(",")
    usual = replace(old, next_at=number_in(moved_from) or number_in(start), moved_from=0)
    new = await _save(
        request, old, changes.moved(usual, number_in(start), request.now), "is back as it was."
    )
    return _done(old, new, ("The next game is on ", _when(new), " again."))


async def _usual(request: Request, old: Schedule, _: str) -> Reply:
    new = await _save(
        request, old, changes.on_its_pattern(old, request.now), "is back at its usual time."
    )
    return _done(old, new, ("The next game is on ", _when(new), "."))


async def _pause(request: Request, old: Schedule, _: str) -> Reply:
    new = await _save(request, old, replace(old, is_paused=True), "is paused until further notice.")
    said = "It is paused. No game opens until you resume it."
    return page(title_of(new), plan_button("Undo", "resume", new), said=said, back=PLANS)


async def _resume(request: Request, old: Schedule, _: str) -> Reply:
    new = await _save(request, old, changes.resumed(old, request.now), "is on again.")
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
        today = datetime.fromtimestamp(request.now, ZoneInfo(old.zone)).date().isoformat()
        extra = replace(old, id=secrets.token_hex(4), days=today, moved_from=0)
        async with request.change() as change:
            change.schedules[extra.id] = changes.moved(extra, request.now, 0)
    return page(
        title_of(old), said=("Its lobby is opening in ", link_to(old.place), "."), back=PLANS
    )


async def _delete(request: Request, old: Schedule, sure: str) -> Reply:
    if sure:
        return await delete(request, old)
    question = f"Delete {title_of(old)} ({spoken_time(old)}) for good? To miss one game, use Skip."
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


async def _retime(request: Request, old: Schedule, days: str, at: str, zone: str) -> Reply:
    return await _edited(request, old, changes.retimed(old, days, at, zone, request.now))


async def _day(request: Request, old: Schedule, weekday: str) -> Reply:
    if only_weekday(old.days) is None:
        raise stale()
    return await _retime(
        request, old, on_weekday(old.days, number_in(weekday) % 7), old.time, old.zone
    )


async def _time(request: Request, old: Schedule, at: str) -> Reply:
    if at not in USUAL_TIMES:
        raise stale()
    return await _retime(request, old, old.days, at, old.zone)


async def _type_when(request: Request, old: Schedule, _: str) -> Reply:
    if "when" not in request.values:
        hint = "Such as 8:45pm, every other friday, or tue and thu 7pm London"
        field = FormField("when", "The new days, time or zone", hint=hint)
        return asking("Change the time", plan_line("type-when", old), field)
    await asyncio.to_thread(names)
    return await _retime(request, old, *read_new_times(request.values["when"], old, request.now))


async def _where(request: Request, old: Schedule, _: str) -> Reply:
    if "channel" not in request.values:
        return channel_form(plan_line("where", old), old.place.channel)
    place = await picked_channel(request)
    new = old if place.channel == old.place.channel else replace(old, place=place)
    return await editor(
        request, await _save(request, old, new, "has moved to this channel."), "Saved."
    )


_ACTIONS: dict[str, Action] = {
    "skip": _skip,
    "move": _move,
    "move-to": _move_to,
    "type-move": _type_move,
    "undo": _undo,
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
