"""The buttons that skip, move, pause, resume or start a schedule's coming games."""

import secrets
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from bot.clocks import local_time, moment_of
from bot.commands.declare import Request
from bot.commands.opening import is_a_game_due
from bot.commands.pages import PLANS, number_in, page, stale
from bot.features.schedules import changes
from bot.features.schedules.describing import next_game, title_of
from bot.features.schedules.listing import (
    has_opened,
    plan_button,
    plan_line,
)
from bot.features.schedules.typed import readings_typed, which_reading
from bot.messages.panels import FormField, Paragraph, Reply, asking, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, moment
from bot.ports.chat import link_to
from bot.ports.communities import Schedule
from bot.times.recurrence import Days, next_time, once_on
from bot.times.spoken import spoken_date

_MINUTE, _HOUR = 60, 3600
_DATES_OFFERED = 6
_MOST_DAYS_AHEAD = 10_000
_MOVES = {
    "30 minutes earlier": -30 * _MINUTE,
    "15 minutes later": 15 * _MINUTE,
    "30 minutes later": 30 * _MINUTE,
    "An hour later": _HOUR,
}


def _when(schedule: Schedule) -> Text:
    return moment(schedule.next_at, schedule.zone)


async def ask_which_to_skip(request: Request, old: Schedule) -> Reply:
    days, first = Days.read(old.days), changes.next_day(old)
    skipped = [day for day in days.skipped if moment_of(day, old.time, old.zone) > request.now]
    planned = list(islice(days.from_day(first), _DATES_OFFERED))
    buttons = (
        plan_button(f"{label} {day:%a} {day.day} {day:%b}", verb, old, str(day.toordinal()))
        for day in sorted([*planned, *skipped[: 2 * _DATES_OFFERED]])
        for label, verb in [("Skip", "skip-on") if day in planned else ("Bring back", "bring-back")]
    )
    return page(f"Skip which {title_of(old)}?", *buttons, back=PLANS)


async def set_skipped(request: Request, old: Schedule, ordinal: str, *, is_skipped: bool) -> Reply:
    """Skip one day's game, or bring it back. A button gives the day as its date's ordinal."""
    yesterday = local_time(request.now, old.zone).toordinal() - 1
    if not yesterday <= number_in(ordinal) < yesterday + _MOST_DAYS_AHEAD:
        raise stale()
    day = date.fromordinal(number_in(ordinal))
    wanted = changes.with_skip(old, day, request.now, is_skipped=is_skipped)
    state = "is skipped" if is_skipped else "is on again"
    new = await changes.save_unless_stale(request, old, wanted, f"on {spoken_date(day)} {state}.")
    undo = plan_button("Undo", "bring-back" if is_skipped else "skip-on", new, ordinal)
    said = f"The game on {spoken_date(day)} {state}."
    return page(title_of(new), Paragraph(next_game(new)), undo, said=said, back=PLANS)


async def ask_when_to_move_to(request: Request, old: Schedule) -> Reply:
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


async def move_to(request: Request, old: Schedule, to: str) -> Reply:
    new = await changes.save_unless_stale(
        request, old, changes.moved(old, number_in(to), request.now)
    )
    rest = " Later games keep their usual time." if new.moved_from else ""
    undo = plan_button("Undo", "move-to", new, f"{old.next_at:.0f}")
    return page(title_of(new), undo, said=("It is moved to ", _when(new), f".{rest}"), back=PLANS)


async def move_as_typed(request: Request, old: Schedule) -> Reply:
    if "when" not in request.values:
        field = FormField("when", "Move it to", hint="Such as 8:45pm, or saturday 7pm")
        return asking(f"Move {title_of(old)}", plan_line("type-move", old), field)
    starts = {}
    for reading in await readings_typed(request, changes.once_at(old.next_at, old.zone)):
        start = next_time(*reading, request.now) or 0
        starts[changes.once_at(start, reading.zone)] = f"{start:.0f}"
    if len(starts) == 1:
        return await move_to(request, old, *starts.values())
    return which_reading(list(starts), lambda one: f"{plan_line('move-to', old)} {starts[one]}")


async def pause(request: Request, old: Schedule) -> Reply:
    new = await changes.save_unless_stale(
        request, old, replace(old, is_paused=True), "is paused until further notice."
    )
    said = "It is paused. No game opens until you resume it."
    return page(title_of(new), plan_button("Undo", "resume", new), said=said, back=PLANS)


async def resume(request: Request, old: Schedule) -> Reply:
    if old.next_at <= request.now and changes.start_after(old, request.now) is None:
        fix = plan_button("Change the time", "when", old)
        raise Refusal("bad_time", "Its last date has passed. Give it a new one first.", fix)
    wanted = changes.caught_up(replace(old, is_paused=False), request.now)
    new = await changes.save_unless_stale(request, old, wanted, "is on again.")
    said = ("It is on again. The next game is on ", _when(new), ".")
    return page(title_of(new), plan_button("Undo", "pause", new), said=said, back=PLANS)


async def start_now(request: Request, old: Schedule, how: str) -> Reply:
    """Open a schedule's game now. `how` is "instead" or "extra", or empty to ask which."""
    table = request.coordinator.index.by_place.get(old.place)
    is_due = await is_a_game_due(request, old.place)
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
        await changes.save_unless_stale(request, old, changes.moved(old, request.now, 0))
    else:
        today = once_on(local_time(request.now, old.zone).date())
        extra = replace(old, id=secrets.token_hex(4), days=today, moved_from=0)
        async with request.change() as change:
            change.schedules[extra.id] = changes.moved(extra, request.now, 0)
    return page(
        title_of(old), said=("Its lobby is opening in ", link_to(old.place), "."), back=PLANS
    )
