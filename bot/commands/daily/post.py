"""The Daily's one message a day."""

from collections.abc import Iterator

from bot.commands.audience import Audience
from bot.commands.daily.panels import PLAY, title_of
from bot.commands.declare import Request
from bot.coordinator.community import Community, CommunitySettings
from bot.coordinator.schedules.recurrence import next_time
from bot.games.daily.days import is_weekday, number_at, puzzles_of
from bot.games.daily.marks import GIVEN_UP
from bot.games.daily.streaks import EVERYONE, streak_on
from bot.games.soundalikes.puzzle import revealed
from bot.messages.panels import Item, Panel, Tone, command_button
from bot.messages.text import Bold, Text, counted, lines, listed, name
from bot.ports.club import Appointment, DailyResult
from bot.ports.events import Place

KIND = "daily"
_RESTS_AFTER = 7
_RESTING = Panel(
    "The Daily is taking a rest",
    f"Nobody has played for {_RESTS_AFTER} days, so I will stop posting it until someone does.",
    buttons=(PLAY,),
)


def _next_post(community: str, settings: CommunitySettings, after: float, last: str) -> Appointment:
    """Its note is the number of the last Daily that was posted."""
    assert settings.daily and settings.home
    days = "01234" if settings.daily.weekdays else "0123456"
    due_at = next_time(days, settings.daily.time, settings.zone or "UTC", after)
    return Appointment(Place(community, settings.home), KIND, "", due_at or after, last)


async def plan_posts(request: Request) -> None:
    """Whenever its settings, or the zone, have changed."""
    here, settings = request.place.community, (await request.community()).settings
    planned = request.shared.agenda.get(here, KIND)
    if settings.daily:
        last = planned.note if planned else ""
        await request.shared.agenda.put(_next_post(here, settings, request.now, last))
    elif planned:
        await request.shared.agenda.remove(planned)


async def resume_posts(request: Request) -> None:
    if not request.shared.agenda.get(request.place.community, KIND):
        await plan_posts(request)


async def post_daily(request: Request, appointment: Appointment) -> None:
    community, here, agenda = (
        await request.community(),
        request.place.community,
        request.shared.agenda,
    )
    settings = community.settings
    if not settings.daily:
        return await agenda.remove(appointment)
    day = number_at(request.now, settings.zone)
    last_played = max(settings.daily.since - 1, await request.store.daily.last_day_played(here))
    if day - last_played > _RESTS_AFTER:
        await agenda.remove(appointment)
        await request.context.post_notice(request.place, _RESTING)
        return None
    following = _next_post(here, settings, request.now, appointment.note)
    # One that was missed is made up on its own day, and no later.
    is_early = number_at(following.due_at, settings.zone) == day
    if is_early or appointment.note == str(day) or (settings.weekdays_only and not is_weekday(day)):
        return await agenda.put(following)
    panel = await _todays_post(request, community, day)
    await agenda.put(_next_post(here, settings, request.now, str(day)))
    await request.context.post_notice(request.place, panel)
    return None


async def _todays_post(request: Request, community: Community, day: int) -> Panel:
    daily, here, weekdays = (
        request.store.daily,
        request.place.community,
        community.settings.weekdays_only,
    )
    before = next(one for one in range(day - 1, day - 4, -1) if is_weekday(one) or not weekdays)
    results = [one for one in await daily.results_on(here, before) if one.marks]
    streak = streak_on(await daily.record(here, EVERYONE), day, weekdays=weekdays)
    label = "Yesterday's answers" if before == day - 1 else "Friday's answers"
    only = await Audience.channel(request).daily_channel() if results else None
    named = [one for one in results if only in (None, one.channel)]
    answers = lines(*_answers(community, before, results), _crown(community, named))
    return Panel(
        title_of(day),
        "Three new puzzles. Say each aloud until it turns into a phrase.",
        fields=[Item(label, answers)] if results else [],
        status=f"🔥 Between you, you have kept it going for {counted(streak, 'day')}."
        if streak
        else "",
        buttons=(PLAY, command_button("Leaderboard", "leaderboard daily")),
        tone=Tone.PLAY,
    )


def _answers(community: Community, day: int, results: list[DailyResult]) -> Iterator[Text]:
    for place, card in enumerate(puzzles_of(day)):
        solved = sum(one.marks[place : place + 1] not in ("", GIVEN_UP) for one in results)
        shown = (
            f"Puzzle {place + 1}" if community.blocked.found_in(card.wording) else revealed(card)
        )
        yield (shown, f" ({solved} of {len(results)} solved it)")


def _crown(community: Community, results: list[DailyResult]) -> Text:
    most = max((one.points for one in results), default=0)
    best = [one for one in results if one.points == most > 0]
    names = [Bold(name(community.blocked.masked_name(one.name))) for one in best]
    return ("👑 ", listed(names, most=8), f", with {counted(most, 'point')}") if best else ""
