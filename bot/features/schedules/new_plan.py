"""Adding a weekly game night by tapping: a day, then a time, and then the page that changes it."""

from dataclasses import replace

from bot.commands.declare import Request
from bot.commands.pages import PLANS, number_in, page, page_command, stale
from bot.commands.places import channel_form, usual_channel
from bot.features.schedules.changes import add_schedule
from bot.features.schedules.command import new_schedule
from bot.features.schedules.editor import USUAL_TIMES, editor
from bot.features.schedules.listing import listing
from bot.features.settings.zone import usual_zone, zone_form
from bot.messages.panels import Panel, Paragraph, Reply, command_button
from bot.times.readings import Reading
from bot.times.recurrence import DAYS, weekly_on
from bot.times.zones import spoken_zone


def _which_day() -> Panel:
    days = (command_button(day.title(), f"new-plan {number}") for number, day in enumerate(DAYS))
    later = Paragraph("You can make it fortnightly or monthly afterwards.")
    return page("Which day is game night?", later, *days, back=PLANS)


def _what_time(weekday: int, zone: str) -> Panel:
    times = (command_button(one, f"new-plan {weekday} {one}") for one in USUAL_TIMES)
    about = Paragraph(f"These are in {spoken_zone(zone)} time. You can type any other afterwards.")
    return page(f"What time on {DAYS[weekday].title()}s?", about, *times, back="new-plan")


async def _add(request: Request, weekday: int, at: str, zone: str) -> Reply:
    if (place := await usual_channel(request)) is None:
        return channel_form(f"new-plan {weekday} {at}")
    schedule = new_schedule(
        replace(request, place=place), Reading(weekly_on(weekday), at, zone), "night"
    )
    async with request.change() as change:
        add_schedule(change, schedule)
    return await editor(request, schedule, "It is scheduled, and you are in charge of it.")


async def _new_plan(request: Request) -> Reply:
    line = " ".join(["new-plan", *request.words])
    if request.words == ["zone"] and "zone" not in request.values:
        return zone_form(line, (await request.settings()).zone)
    if (zone := await usual_zone(request)) is None:
        return zone_form(line)
    match request.words:
        case []:
            return _which_day()
        case ["zone"]:
            return await listing(
                request, said="Saved. Games that are scheduled keep their own zone."
            )
        case [day]:
            return _what_time(number_in(day) % 7, zone)
        case [day, at] if at in USUAL_TIMES:
            return await _add(request, number_in(day) % 7, at, zone)
    raise stale()


NEW_PLAN = page_command("new-plan", "Add a weekly game night", _new_plan)
