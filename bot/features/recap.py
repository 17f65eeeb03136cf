"""The weekly recap, on Monday morning."""

from collections.abc import Sequence, Sized

from bot.commands.audience import Audience, masked
from bot.commands.declare import Feature, Request, Switch
from bot.commands.jobs import Job
from bot.commands.pages import page, page_command
from bot.commands.scope import Change, Scope
from bot.coordinator.community import CommunitySettings
from bot.coordinator.notices.content import Content
from bot.features.daily.panels import TODAYS_PUZZLES
from bot.features.history.records import credited
from bot.features.leaderboard.standings import daily_standings, winners
from bot.features.schedules.describing import running, title_of
from bot.features.settings.typed import save_settings
from bot.games.daily.days import number_at
from bot.messages.panels import Deadline, Item, Panel, Paragraph, Reply, Tone, command_button
from bot.messages.text import Bold, Text, counted, lines, listed, name, paragraphs
from bot.ports.club import DailyStanding
from bot.ports.events import Place
from bot.ports.history import Standing
from bot.times.periods import period_start
from bot.times.recurrence import next_time, weekly_on

_MONDAY, _MORNING = weekly_on(0), "10:00"
_SHOWN = 3
_WEEK = 7 * 24 * 3600
_SWITCH = Switch("recap", default=True, example="No weekly recap: /gab settings recap=off")


class Recap(Content):
    """One week's recap. It holds ids and references, and looks up their names and texts."""

    since: float
    until: float
    days: tuple[int, int]
    """The first Daily of the week, and the first of the next."""
    channels: set[str]
    """The channels whose results the recap's readers may see."""
    daily_channel: str | None
    """The channel to which the Daily's results are limited, or None if readers may see them all."""
    lines: list[str] = []
    authors: set[str] = set()
    champions: set[str] = set()
    leaders: set[str] = set()
    next_game: tuple[str, float] | None = None

    @property
    def subjects(self) -> set[str]:
        return {*self.lines, *self.authors, *self.champions, *self.leaders}

    def without(self, subject: str, why: str) -> Content:
        people = {
            key: getattr(self, key) - {subject} for key in ("authors", "champions", "leaders")
        }
        kept = [reference for reference in self.lines if reference != subject]
        return self.model_copy(update={**people, "lines": kept})

    async def top_players(self, scope: Scope) -> list[Standing]:
        return await winners(scope, self.channels, (self.since, self.until))

    async def top_of_the_daily(self, scope: Scope) -> list[DailyStanding]:
        return await daily_standings(scope, range(*self.days), self.daily_channel, top=_SHOWN)

    async def draw(self, scope: Scope) -> Panel:
        blocked, history = (await scope.community()).blocked, scope.store.history

        def named(rows: Sequence[Standing | DailyStanding], chosen: set[str]) -> list[Text]:
            return [
                (Bold(name(blocked.masked_name(row.name))), f" ({counted(row.points, 'point')})")
                for row in rows
                if row.player in chosen
            ]

        best = [
            credited(masked(record, blocked))
            for reference in self.lines
            for record in await history.records(scope.place.community, reference)
        ]
        champions = named(await self.top_players(scope), self.champions)
        leaders = named(await self.top_of_the_daily(scope), self.leaders)
        items = (
            Item("⭐ The best lines", paragraphs(*best)),
            Item("👑 Champion of the week", listed(champions)),
            Item("🗓️ The Daily's leaders", lines(*leaders)),
        )
        title, start = self.next_game or ("", 0)
        return Panel(
            "📰 Last week in Gabfest",
            fields=[item for item in items if item.text],
            deadline=Deadline(f"Next: {title}", start, distant=True) if title else None,
            buttons=(TODAYS_PUZZLES,),
            tone=Tone.WIN,
        )


def _is_wanted(settings: CommunitySettings, schedules: Sized) -> bool:
    """Return True if the recap is switched on, and the community has a schedule or the Daily."""
    return _SWITCH.is_on(settings) and bool(schedules or settings.daily)


def _next_monday(community: Change, after: float) -> float | None:
    settings = community.settings
    if _is_wanted(settings, community.schedules):
        return next_time(_MONDAY, _MORNING, settings.zone, after)
    return None


async def _post_recap(scope: Scope) -> None:
    """Post last week's recap in the channel that was set up, or else in a schedule's."""
    here = scope.place.community
    settings, schedules = await scope.settings(), await scope.schedules()
    if not _is_wanted(settings, schedules):
        return
    channel = settings.home or (not schedules and settings.daily and settings.daily.channel)
    place = Place(here, channel) if channel else schedules[0].place
    until = period_start("week", scope.now, settings.zone)
    key = f"recap/{number_at(until, settings.zone)}"
    if not await scope.notices.get(here, key) and (recap := await _recap(scope.at(place), until)):
        await scope.notices.post(place, key, recap, keep_until=scope.now + _WEEK)


async def _recap(scope: Scope, until: float) -> Recap | None:
    """Choose what a week's recap is to show, or return None if there is nothing."""
    audience, zone = Audience.channel(scope), (await scope.settings()).zone
    since = period_start("week", until - 1, zone)
    recap = Recap(
        since=since,
        until=until,
        days=(number_at(since, zone), number_at(until, zone)),
        channels=await audience.result_channels(),
        daily_channel=await audience.daily_channel(),
    )
    best = await audience.best_loved(_SHOWN, during=(since, until))
    recap.lines = [record.reference for record in best]
    recap.authors = {record.player for record in best}
    recap.champions = {row.player for row in await recap.top_players(scope)}
    recap.leaders = {row.player for row in await recap.top_of_the_daily(scope) if row.points}
    for schedule in running(await scope.schedules()):
        if not recap.next_game and await audience.may_see(schedule.place.channel):
            recap.next_game = title_of(schedule), schedule.next_at
    return recap if recap.subjects else None


async def _recap_page(request: Request) -> Reply:
    if request.words:
        await save_settings(request, {_SWITCH.name: request.words[0]})
    now, other = ("on", "off") if _SWITCH.is_on(await request.settings()) else ("off", "on")
    about = (
        "It has last week's best lines and its champion, and comes at 10:00 where there are plans."
    )
    switch = command_button(f"Turn it {other}", f"recap {other}")
    return page(f"Monday's recap is {now}", Paragraph(about), switch, back="schedule")


FEATURE = Feature(
    commands=(page_command("recap", "Turn the weekly recap on or off", _recap_page),),
    settings=(_SWITCH,),
    jobs={"recap": Job(_next_monday, _post_recap)},
)
