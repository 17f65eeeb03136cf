"""Reminders of scheduled games, for those who have asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.commands.club.occasion import title_of
from bot.commands.club.welcome import SET_UP
from bot.commands.declare import ChatCommand, Request
from bot.messages.panels import Button, Deadline, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, joined, lines, mention
from bot.ports.chat import ChatError, link_to
from bot.ports.club import Reminder
from bot.ports.store import Schedule

BEFORE = 5 * 60
MOST_NO_SHOWS = 3
_MOST_MENTIONS = 100
_MOST_REMINDERS = 500


def stop_button(channel: str, label: str = "Stop reminding me") -> Button:
    return command_button(label, f"remind off {channel}")


async def remind(request: Request, schedule: Schedule, start: float) -> None:
    """Those who said I'm In are mentioned. The rest get a DM, or a mention if they take none."""
    club, place, context = request.store.club, schedule.place, request.context
    settings, coming = (await request.community()).settings, await club.coming(schedule.id)
    asked = await club.reminders(place.community, channel=place.channel)
    if lapsed := [one.player for one in asked if one.no_shows >= MOST_NO_SHOWS]:
        await club.remove_reminders(place.platform, place.channel, lapsed)
    # Each is a no-show until they take a seat.
    due = [replace(one, no_shows=one.no_shows + 1) for one in asked if one.player not in lapsed]
    await club.save_reminders(place.community, due)
    due = [one for one in due if one.player not in coming]
    no_dms = await request.store.people.without_dms(place.platform, [one.player for one in due])
    role = settings.role if settings.home == place.channel else None
    await _mention(request, schedule, start, [*coming, *sorted(no_dms)], role, way_out=bool(no_dms))
    unreached = []
    for one in (one for one in due if one.player not in no_dms):
        await context.chat.wait_for_a_lull(one.player)
        try:
            await context.chat.whisper(one.player, _dm(schedule, start, one))
        except ChatError:
            unreached.append(one.player)
    await _mention(request, schedule, start, unreached, None, way_out=True)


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
