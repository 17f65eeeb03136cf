"""A schedule's invitation, I'm In, and its event on the platform."""

from contextlib import suppress
from dataclasses import replace

from bot.commands.audience import Audience, is_open
from bot.commands.club.occasion import KIND, Occasion, title_of
from bot.commands.club.recap import plan_recaps
from bot.commands.club.reminders import BEFORE, remind
from bot.commands.declare import ChatCommand, Request
from bot.coordinator.schedules.recurrence import next_time
from bot.faults import log
from bot.messages.panels import Deadline, Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import listed, name
from bot.ports.chat import ChatError
from bot.ports.club import Appointment
from bot.ports.store import Schedule

MOST_COMING = 100
_HOUR = 3600
_A_DAY_AHEAD, _SAME_DAY = 24 * _HOUR, 3 * _HOUR


async def add_schedule(request: Request, schedule: Schedule) -> None:
    await request.shared.scheduler.add(schedule)
    await adopt_schedule(request, schedule)


async def adopt_schedule(request: Request, schedule: Schedule) -> None:
    """Also at start-up, for one that was made before there were invitations."""
    if not request.shared.agenda.get(schedule.place.community, KIND, schedule.id):
        await request.shared.agenda.put(Occasion().due(schedule, request.now))
        await plan_recaps(request, schedule.place)


async def cancel_schedule(request: Request, schedule: Schedule) -> None:
    await request.shared.scheduler.cancel(schedule.id)
    if appointment := request.shared.agenda.get(schedule.place.community, KIND, schedule.id):
        occasion, chat = Occasion.of(appointment), request.context.chat
        await _drop(request, appointment)
        with suppress(ChatError):
            if occasion.invitation and occasion.start > request.now:
                cancelled = Panel(text=f"{title_of(schedule)} has been cancelled.")
                await chat.edit(schedule.place, occasion.invitation, cancelled)
        with suppress(ChatError):
            if occasion.event and occasion.start > request.now:
                await chat.delete_event(schedule.place, occasion.event)


async def _drop(request: Request, appointment: Appointment) -> None:
    await request.store.club.remove_rsvps(appointment.subject)
    await request.shared.agenda.remove(appointment)


async def tend(request: Request, appointment: Appointment) -> None:
    """Take the next step towards a scheduled start."""
    schedule = request.shared.scheduler.schedules.get(appointment.subject)
    occasion, agenda = Occasion.of(appointment), request.shared.agenda
    if occasion.invitation and request.now >= occasion.start:
        with suppress(ChatError):
            past = Panel(text="The game that this invitation was for has begun.")
            await request.context.chat.edit(appointment.place, occasion.invitation, past)
    if schedule is None:
        await _drop(request, appointment)
    elif occasion.next == "plan" or request.now >= occasion.start:
        await _plan(request, schedule, appointment)
    elif occasion.next == "invite":
        occasion.next = "remind"
        await agenda.put(
            planned := occasion.due(schedule, max(occasion.start - BEFORE, request.now + 1))
        )
        if request.now < occasion.start - 2 * BEFORE and not _lasts_all_day(schedule):
            panel = await _invitation(request, schedule, occasion)
            occasion.invitation = await request.context.post_notice(schedule.place, panel) or ""
            await _note(request, planned, occasion)
    else:
        await remind(request, schedule, appointment)


async def _note(request: Request, planned: Appointment, occasion: Occasion) -> None:
    """Unless it has been cancelled, or has moved on, while the platform was answering."""
    if request.shared.agenda.get(planned.place.community, KIND, planned.subject) is planned:
        await request.shared.agenda.put(replace(planned, note=occasion.model_dump_json()))


def _lasts_all_day(schedule: Schedule) -> bool:
    return "pace=day" in schedule.command.lower().split()


async def _plan(request: Request, schedule: Schedule, appointment: Appointment) -> None:
    when = schedule.days, schedule.time, schedule.zone
    if (start := next_time(*when, request.now)) is None:
        return await _drop(request, appointment)
    await request.store.club.remove_rsvps(schedule.id)
    is_frequent = (next_time(*when, start) or start + 3 * _A_DAY_AHEAD) - start < 1.5 * _A_DAY_AHEAD
    is_close = start - Occasion.of(appointment).start < 1.5 * _A_DAY_AHEAD
    ahead = _SAME_DAY if is_frequent or is_close else _A_DAY_AHEAD
    occasion = Occasion(start=start, next="invite")
    # Not at once, so that the event's id is saved first.
    planned = occasion.due(schedule, max(start - ahead, request.now + 5))
    await request.shared.agenda.put(planned)
    # The whole server sees an event.
    if await is_open(request, schedule.place.channel):
        try:
            chat, title = request.context.chat, f"Gabfest: {title_of(schedule)}"
            occasion.event = await chat.create_event(schedule.place, title, start)
        except ChatError as error:
            log.info("%s: an event was not made (%s)", schedule.place.platform, error)
        if occasion.event:
            await _note(request, planned, occasion)
    return None


async def _invitation(request: Request, schedule: Schedule, occasion: Occasion) -> Panel:
    masked = (await request.community()).blocked.masked_name
    coming = [name(masked(one)) for one in (await request.store.club.coming(schedule.id)).values()]
    return Panel(
        f"🎉 {title_of(schedule)} is coming up",
        "Press I'm In, and I will mention you here five minutes before.",
        fields=[Item(f"Coming ({len(coming)})", listed(coming, most=25))] if coming else [],
        deadline=Deadline("It starts", occasion.start, distant=True),
        buttons=[
            command_button("I'm In", f"rsvp in {schedule.id} {occasion.start:.0f}", primary=True)
        ],
        tone=Tone.PLAY,
    )


async def _rsvp(request: Request) -> Reply:
    way, which, start = [*request.words, "", "", ""][:3]
    club, here, me = request.store.club, request.place.community, request.asker
    appointment = request.shared.agenda.get(here, KIND, which)
    schedule = request.shared.scheduler.schedules.get(which)
    occasion = Occasion.of(appointment) if appointment else Occasion()
    is_current = start == f"{occasion.start:.0f}" and request.now < occasion.start
    if not (
        schedule and is_current and await Audience.asker(request).may_see(schedule.place.channel)
    ):
        raise Refusal("stale", "That game has begun, or was cancelled. See /gab schedule.")
    if not request.shared.openings.allows(me.id, request.now):  # Each edits the invitation.
        raise Refusal("flood", "That is too many at once. Wait a minute.")
    if way != "in":
        await club.remove_rsvps(which, me.id)
    elif len((await club.coming(which)).keys() - {me.id}) < MOST_COMING:
        await club.add_rsvp(here, which, me.id, me.name, request.now)
    else:
        raise Refusal(
            "full", f"{MOST_COMING} are coming, which fills a table. You can still watch."
        )
    request.context.time.spawn(redraw(request, schedule))
    if way != "in":
        return note("You are off the list, and will not be mentioned.")
    soon = (
        "It starts in a moment."
        if request.now >= occasion.start - BEFORE
        else "I will mention you five minutes before."
    )
    return note(
        f"You're in. {soon}", command_button("I can't make it", f"rsvp out {which} {start}")
    )


async def redraw(request: Request, schedule: Schedule) -> None:
    appointment = request.shared.agenda.get(schedule.place.community, KIND, schedule.id)
    if appointment and (occasion := Occasion.of(appointment)).invitation:
        panel = await _invitation(request, schedule, occasion)
        with suppress(ChatError):
            await request.context.chat.edit(schedule.place, occasion.invitation, panel)


RSVP = ChatCommand(
    "rsvp",
    "Say whether you are coming to a scheduled game",
    _rsvp,
    listed=False,
    reads_its_own=True,
)
