"""The buttons of the page that changes a schedule's games, pace, reminder, time and channel."""

from dataclasses import replace

from bot.commands.declare import Request
from bot.commands.pages import number_in, stale
from bot.commands.places import channel_form, picked_channel
from bot.features.schedules import changes
from bot.features.schedules.describing import next_starts
from bot.features.schedules.editor import (
    REMINDER_LEADS,
    USUAL_TIMES,
    editor,
    with_other_games,
    with_other_pace,
)
from bot.features.schedules.listing import (
    plan_button,
    plan_line,
)
from bot.features.schedules.typed import readings_typed, which_reading
from bot.messages.panels import FormField, Panel, Reply, asking
from bot.messages.text import Text, lines
from bot.ports.communities import Schedule
from bot.times.readings import Reading
from bot.times.recurrence import Days


async def _save_and_show(
    request: Request, old: Schedule, new: Schedule, said: Text = "Saved."
) -> Panel:
    return await editor(request, await changes.save_unless_stale(request, old, new), said)


async def change_games(request: Request, old: Schedule, verb: str, name: str) -> Reply:
    new, said = await with_other_games(request, old, verb, name)
    shown = await _save_and_show(request, old, new, said)
    return shown.plus(plan_button("Undo", "games-were", new, request.hold(old.command)))


async def restore_games(request: Request, old: Schedule, token: str) -> Reply:
    return await _save_and_show(request, old, replace(old, command=request.held(token, str)))


async def set_pace(request: Request, old: Schedule, pace: str) -> Reply:
    return await _save_and_show(request, old, await with_other_pace(request, old, pace))


async def set_reminder(request: Request, old: Schedule, lead: str) -> Reply:
    if number_in(lead) not in REMINDER_LEADS:
        raise stale()
    return await _save_and_show(request, old, replace(old, remind_before=int(lead)))


async def retime(request: Request, old: Schedule, wanted: Reading) -> Reply:
    new = await changes.save_unless_stale(request, old, changes.retimed(old, wanted, request.now))
    shown = await editor(request, new, lines("Saved.", next_starts(new)))
    return shown.plus(plan_button("Undo", "retime", new, request.hold(changes.reading_of(old))))


async def set_weekday(request: Request, old: Schedule, weekday: str) -> Reply:
    if (days := Days.read(old.days)).only_weekday is None:
        raise stale()
    moved = days.on_weekday(number_in(weekday) % 7)
    return await retime(request, old, changes.reading_of(old)._replace(days=str(moved)))


async def set_time(request: Request, old: Schedule, at: str) -> Reply:
    if at not in USUAL_TIMES:
        raise stale()
    return await retime(request, old, changes.reading_of(old)._replace(time=at))


async def retime_as_typed(request: Request, old: Schedule) -> Reply:
    if "when" not in request.values:
        hint = "Such as 8:45pm, every other friday, or tue and thu 7pm London"
        field = FormField("when", "The new days, time or zone", hint=hint)
        return asking("Change the time", plan_line("type-when", old), field)
    found = await readings_typed(request, changes.reading_of(old))
    if len(found) == 1:
        return await retime(request, old, found[0])
    return which_reading(found, lambda one: f"{plan_line('retime', old)} {request.hold(one)}")


async def set_channel(request: Request, old: Schedule) -> Reply:
    if "channel" not in request.values:
        return channel_form(plan_line("where", old), old.place.channel)
    place = await picked_channel(request)
    new = old if place.channel == old.place.channel else replace(old, place=place)
    return await editor(
        request,
        await changes.save_unless_stale(request, old, new, "has moved to this channel."),
        "Saved.",
    )
