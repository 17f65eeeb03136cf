"""Reminders of scheduled games, for those who have asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.commands.club.occasion import Occasion, title_of
from bot.commands.club.welcome import SET_UP
from bot.commands.declare import ChatCommand, Request
from bot.messages.panels import Button, Deadline, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, joined, lines, mention
from bot.ports.chat import ChatError, link_to
from bot.ports.club import Appointment, Reminder
from bot.ports.events import Place
from bot.ports.store import Schedule

BEFORE = 5 * 60
_LATE_START = 60
MOST_NO_SHOWS = 3
_MOST_MENTIONS = 100
_MOST_REMINDERS = 500


def stop_button(channel: str, label: str = "Stop reminding me") -> Button:
    return command_button(label, f"remind off {channel}")


async def remind(request: Request, schedule: Schedule, appointment: Appointment) -> None:
    """Those who said I'm In are mentioned. The rest get a DM, or a mention if they take none.

    Each message is noted before it is sent, so a kill loses at most one, and doubles none.
    """
    chat, agenda, occasion = request.context.chat, request.shared.agenda, Occasion.of(appointment)

    async def reach(player: str) -> bool:
        occasion.reminded_up_to = player
        return await agenda.note_progress(appointment, occasion.model_dump_json())

    place, coming = schedule.place, await request.store.club.coming(schedule.id)
    asked = await request.store.club.reminders(place.community, channel=place.channel)
    no_dms = await request.store.people.without_dms(place.platform, [one.player for one in asked])
    if occasion.reminded_up_to is None and await reach(""):
        asked = await _count_no_shows(request, place, asked)
        settings = (await request.community()).settings
        role = settings.role if settings.home == place.channel else None
        others = sorted({one.player for one in asked if one.player in no_dms} - coming.keys())
        await _mention(
            request, schedule, occasion.start, [*coming, *others], role, way_out=bool(others)
        )
    by_dm = (one for one in asked if one.player not in coming and one.player not in no_dms)
    for one in sorted(by_dm, key=lambda one: one.player):
        if one.player > (occasion.reminded_up_to or ""):
            await chat.wait_for_a_lull(one.player)
            if not await reach(one.player):
                return
            try:
                await chat.whisper(one.player, _dm(schedule, occasion.start, one))
            except ChatError:
                occasion.unreached.append(one.player)
    occasion.next = "plan"
    await agenda.put(occasion.due(schedule, occasion.start + _LATE_START))
    await _mention(request, schedule, occasion.start, occasion.unreached, None, way_out=True)


async def _count_no_shows(request: Request, place: Place, asked: list[Reminder]) -> list[Reminder]:
    """Each is one until they take a seat. Returns those whose reminders have not lapsed."""
    if lapsed := [one.player for one in asked if one.no_shows >= MOST_NO_SHOWS]:
        await request.store.club.remove_reminders(place.platform, place.channel, lapsed)
    due = [replace(one, no_shows=one.no_shows + 1) for one in asked if one.player not in lapsed]
    await request.store.club.save_reminders(place.community, due)
    return due


def _dm(schedule: Schedule, start: float, reminder: Reminder) -> Panel:
    link = link_to(schedule.place)
    last = "You have missed a few, so this is my last reminder unless you come."
    return Panel(
        text=lines(
            ("⏰ ", Bold(title_of(schedule)), " is about to start in ", link, "."),
            last if reminder.no_shows == MOST_NO_SHOWS else "You asked me to remind you.",
        ),
        deadline=Deadline("It starts", start),
        buttons=(stop_button(schedule.place.channel),),
        tone=Tone.PLAY,
    )


async def _mention(
    request: Request,
    schedule: Schedule,
    start: float,
    people: Sequence[str],
    role: str | None,
    *,
    way_out: bool,
) -> None:
    links = [mention("role", role, "@players")] if role else []
    for person in people[:_MOST_MENTIONS]:
        links.append(mention("person", person, await request.context.chat.name_of(person) or "you"))
    if links:
        panel = Panel(
            text=lines(
                ("⏰ ", Bold(title_of(schedule)), " is about to start here."), joined(" ", links)
            ),
            deadline=Deadline("The lobby opens", start),
            buttons=[stop_button(schedule.place.channel)] * way_out,
            tone=Tone.PLAY,
            pings=tuple(f"&{one.id}" if one.kind == "role" else one.id for one in links),
        )
        await request.context.post_notice(schedule.place, panel)


async def note_who_came(request: Request, players: Collection[str]) -> None:
    club, place = request.store.club, request.context.chat.channel_of(request.place)
    asked = await club.reminders(place.community, channel=place.channel)
    if came := [
        replace(one, no_shows=0) for one in asked if one.no_shows and one.player in players
    ]:
        await club.save_reminders(place.community, came)


async def _remind(request: Request) -> Reply:
    club, me = request.store.club, request.asker.id
    place = request.context.chat.channel_of(request.place)
    way, *named = request.words or ["on"]
    if way == "off":
        await club.remove_reminders(place.platform, named[0] if named else place.channel, [me])
        return note("I will not remind you of that channel's games.")
    if len(await club.reminders(place.community, channel=place.channel)) >= _MOST_REMINDERS:
        raise Refusal(
            "full", f"I remind {_MOST_REMINDERS} people here already. Press I'm In instead."
        )
    await club.save_reminders(place.community, [Reminder(place.channel, me)])
    promise = "I will remind you five minutes before each scheduled game in this channel."
    ours = request.shared.scheduler.of(place.community)
    if starts := [one.next_at for one in ours if one.place.channel == place.channel]:
        following = Deadline("The next opens", min(starts), distant=True)
        return note(promise, stop_button(place.channel)).plus(following)
    lack = "None is scheduled yet. An organiser can change that with Set Up."
    return note(lines(promise, lack), SET_UP, stop_button(place.channel))


REMIND = ChatCommand(
    "remind",
    "Be reminded of this channel's scheduled games",
    _remind,
    listed=False,
    reads_its_own=True,
)
