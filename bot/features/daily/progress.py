"""How far a person has got with the Daily. They play each day once, wherever they play it."""

from dataclasses import replace

from bot.commands.audience import parent_of
from bot.commands.declare import Request
from bot.features.daily.post import key_of
from bot.games.daily.days import PAST_MIDNIGHT, number_at
from bot.games.daily.marks import GIVEN_UP
from bot.games.daily.streaks import EVERYONE, extended, streak_on
from bot.ports.club import DailyResult


async def _answers_are_shown(request: Request, day: int) -> bool:
    """Return True if the next day's post is up in any community where the asker plays."""
    theirs = await request.store.daily.communities_of(request.place.platform, request.asker.id)
    for community in {request.place.community, *theirs}:
        if await request.notices.get(community, key_of(day + 1)):
            return True
    return False


async def day_to_play(request: Request, pressed: str = "") -> int:
    """Return today's number, or that of a `pressed` button whose day has only just ended."""
    zone = (await request.settings()).zone
    just_ended = number_at(request.now - PAST_MIDNIGHT, zone)
    day = just_ended if pressed == str(just_ended) else number_at(request.now, zone)
    while await _answers_are_shown(request, day):
        day += 1
    return day


async def _stored(request: Request, day: int) -> dict[str, DailyResult]:
    return await request.store.daily.results_of(request.place.platform, request.asker.id, day)


def _progress(result: DailyResult) -> tuple[int, int, bool, int]:
    return len(result.marks), result.hints, result.heard, result.guesses


async def result_on(request: Request, day: int) -> DailyResult:
    """Return the asker's result in this community, with any progress that they made in another."""
    me, everywhere = request.asker, await _stored(request, day)
    if not (here := everywhere.get(request.place.community)):
        channel = await parent_of(request, request.place.channel)
        here = DailyResult(me.id, me.name, day, channel=channel)
    furthest = max([here, *everywhere.values()], key=_progress)
    return replace(furthest, name=me.name, shared=here.shared, channel=here.channel)


async def save(request: Request, result: DailyResult) -> None:
    """Save a result, and add whatever is new in it to this community's totals and streaks."""
    daily, here = request.store.daily, request.place.community
    before = (await _stored(request, result.day)).get(here, DailyResult("", "", result.day))
    if result == before or not any(_progress(result)):
        return
    records = []
    if result.marks != before.marks:
        own = await daily.record(here, result.player)
        points, days = own.points + result.points - before.points, own.days + (not before.marks)
        records.append(replace(own, name=result.name, points=points, days=days))
    if records and set(result.marks) - {GIVEN_UP}:
        is_needed = (await request.settings()).is_a_daily_day
        records.append(await daily.record(here, EVERYONE))
        records = [extended(one, result.day, is_needed) for one in records]
    await daily.save(here, result, records)


async def own_streak(request: Request, day: int) -> int:
    record = await request.store.daily.record(request.place.community, request.asker.id)
    return streak_on(record, day, (await request.settings()).is_a_daily_day)
