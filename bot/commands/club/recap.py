"""The weekly recap, on Monday morning."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.audience import Audience
from bot.commands.club.occasion import title_of
from bot.commands.daily.panels import TODAYS_PUZZLES
from bot.commands.declare import Request
from bot.commands.history import credited
from bot.commands.leaderboard import period_start
from bot.coordinator.schedules.recurrence import next_time
from bot.games.daily.days import number_at
from bot.messages.panels import Deadline, Item, Panel, Tone
from bot.messages.text import Bold, Text, counted, lines, listed, name, paragraphs
from bot.ports.club import Appointment, DailyStanding
from bot.ports.events import Place
from bot.ports.store import Standing

KIND = "recap"
_MONDAY, _MORNING = "0", "10:00"
_SHOWN = 3


async def _due_at(request: Request) -> float:
    zone = (await request.community()).settings.zone or "UTC"
    return next_time(_MONDAY, _MORNING, zone, request.now) or request.now


async def plan_recaps(request: Request, place: Place) -> None:
    if not request.shared.agenda.get(place.community, KIND):
        await request.shared.agenda.put(Appointment(place, KIND, "", await _due_at(request)))


async def post_recap(request: Request, appointment: Appointment) -> None:
    """In the channel that was set up, or else a schedule's. Its note is the last week told."""
    here, settings = request.place.community, (await request.community()).settings
    places = [one.place for one in request.shared.scheduler.of(here)]
    if not (places or settings.daily):
        return await request.shared.agenda.remove(appointment)
    request = replace(request, place=Place(here, settings.home) if settings.home else places[0])
    until = period_start("week", request.now, settings.zone)
    week = str(number_at(until, settings.zone))
    panel = await _recap(request, until) if settings.recap and week != appointment.note else None
    await request.shared.agenda.put(replace(appointment, due_at=await _due_at(request), note=week))
    message = panel and await request.context.post_notice(request.place, panel)
    if panel and message and panel.shows:
        await request.store.history.note_quotes(request.place, message, panel.shows)
    return None


async def _recap(request: Request, until: float) -> Panel | None:
    store, here, community = request.store, request.place.community, await request.community()
    since = period_start("week", until - 1, zone := community.settings.zone)
    days = range(number_at(since, zone), number_at(until, zone))
    audience = Audience.channel(request)
    leaders = await store.daily.standings(
        here, days, _SHOWN, channel=await audience.daily_channel()
    )
    if not (leaders or await store.history.has_played(here, since, until)):
        return None

    def named(rows: Sequence[Standing | DailyStanding]) -> list[Text]:
        masked = community.blocked.masked_name
        return [(Bold(name(masked(r.name))), f" ({counted(r.points, 'point')})") for r in rows]

    best = await audience.best_loved(_SHOWN, during=(since, until))
    top = await store.history.standings(
        here,
        game=None,
        since=since,
        until=until,
        top=_SHOWN,
        channels=await audience.result_channels(),
    )
    items = (
        Item("⭐ The best lines", paragraphs(*map(credited, best))),
        Item("👑 Champion of the week", listed(named([one for one in top if one.rank == 1]))),
        Item("🗓️ The Daily's leaders", lines(*named(leaders))),
    )
    if not any(item.text for item in items):
        return None
    schedules = sorted(request.shared.scheduler.of(here), key=lambda one: one.next_at)
    coming = [one for one in schedules if await audience.may_see(one.place.channel)][:1]
    following = (Deadline(f"Next: {title_of(one)}", one.next_at, distant=True) for one in coming)
    return Panel(
        "📰 Last week in Gabfest",
        fields=[item for item in items if item.text],
        deadline=next(following, None),
        buttons=(TODAYS_PUZZLES,),
        tone=Tone.WIN,
        shows=tuple(record.reference for record in best),
    )
