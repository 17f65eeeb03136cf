"""The weekly recap, on Monday morning."""

from collections.abc import Sequence

from bot.commands.audience import Audience
from bot.commands.declare import Feature, Switch
from bot.commands.jobs import Job
from bot.commands.scope import Change, Scope
from bot.coordinator.notices.content import Snapshot
from bot.features.daily.panels import TODAYS_PUZZLES
from bot.features.history.records import credited
from bot.features.leaderboard import period_start
from bot.features.schedules.describing import title_of
from bot.games.daily.days import number_at
from bot.messages.panels import Deadline, Item, Panel, Tone
from bot.messages.text import Bold, Text, counted, lines, listed, name, paragraphs
from bot.ports.club import DailyStanding
from bot.ports.events import Place
from bot.ports.store import Record, Standing
from bot.times.recurrence import next_time

_MONDAY, _MORNING = "0", "10:00"
_SHOWN = 3
_WEEK = 7 * 24 * 3600
_SWITCH = Switch("recap", default=True, example="No weekly recap: /gab settings recap=off")


def _next_monday(community: Change, after: float) -> float | None:
    settings = community.settings
    if _SWITCH.is_on(settings) and (community.schedules or settings.daily):
        return next_time(_MONDAY, _MORNING, settings.zone or "UTC", after)
    return None


async def _post_recap(scope: Scope) -> None:
    """Post last week's recap in the channel that was set up, or else in a schedule's."""
    here, settings, schedules = (
        scope.place.community,
        await scope.settings(),
        await scope.schedules(),
    )
    if not (_SWITCH.is_on(settings) and (schedules or settings.daily)):
        return
    place = Place(here, settings.home) if settings.home else schedules[0].place
    until = period_start("week", scope.now, settings.zone)
    key = f"recap/{number_at(until, settings.zone)}"
    if not await scope.notices.get(here, key) and (recap := await _recap(scope.at(place), until)):
        await scope.notices.post(place, key, recap, keep_until=scope.now + _WEEK)


async def _recap(scope: Scope, until: float) -> Snapshot | None:
    store, here, community = scope.store, scope.place.community, await scope.community()
    since = period_start("week", until - 1, zone := community.settings.zone)
    days = range(number_at(since, zone), number_at(until, zone))
    audience = Audience.channel(scope)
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
    champions = [one for one in top if one.rank == 1]
    items = (
        Item("⭐ The best lines", paragraphs(*map(credited, best))),
        Item("👑 Champion of the week", listed(named(champions))),
        Item("🗓️ The Daily's leaders", lines(*named(leaders))),
    )
    if not any(item.text for item in items):
        return None
    schedules = sorted(await scope.schedules(), key=lambda one: one.next_at)
    coming = [one for one in schedules if await audience.may_see(one.place.channel)][:1]
    following = (Deadline(f"Next: {title_of(one)}", one.next_at, distant=True) for one in coming)
    panel = Panel(
        "📰 Last week in Gabfest",
        fields=[item for item in items if item.text],
        deadline=next(following, None),
        buttons=(TODAYS_PUZZLES,),
        tone=Tone.WIN,
        shows=tuple(record.reference for record in best),
    )
    named_rows: list[Record | Standing | DailyStanding] = [*best, *champions, *leaders]
    return Snapshot(panel=panel, people={one.player for one in named_rows})


FEATURE = Feature(settings=(_SWITCH,), jobs={"recap": Job(_next_monday, _post_recap)})
