"""The Daily's one message a day."""

from collections.abc import Iterator

from bot.clocks import moment_of
from bot.commands.audience import Audience
from bot.commands.members import not_to_be_ranked
from bot.commands.scope import Change, Scope
from bot.coordinator.community import Community, CommunitySettings
from bot.coordinator.notices.content import Content, Snapshot
from bot.features.daily.panels import PLAY, title_of
from bot.games.daily.days import PUZZLES_A_DAY, date_of, number_at, puzzles_of
from bot.games.daily.marks import GIVEN_UP
from bot.games.daily.streaks import EVERYONE, streak_on
from bot.games.soundalikes.puzzle import revealed
from bot.messages.panels import Item, Panel, Tone, command_button
from bot.messages.text import Bold, Text, counted, lines, listed, name
from bot.ports.club import DailyResult
from bot.ports.events import Place
from bot.ports.notices import FOREVER
from bot.times.recurrence import weekly_on
from bot.times.spoken import spoken_days
from bot.times.zones import spoken_zone

_RESTS_AFTER = 7
_FEWEST_POSTS_UNPLAYED = 3
"""How many posts must go unplayed before a rest, which matters where there are few in a week."""
_LOOKS_AHEAD = 400
_EVERY_DAY = "0123456"
_KEPT_FOR = 4 * 24 * 3600
JOB, REST = "daily", "daily-rest"
_RESTING = Panel(
    "The Daily is taking a rest",
    f"Nobody has played for {_RESTS_AFTER} days, so I will stop posting it until someone does.",
    buttons=(PLAY,),
)


def key_of(day: int) -> str:
    return f"daily/{day}"


async def described(scope: Scope) -> str:
    """Say when the Daily is posted. Empty if it is not."""
    settings = await scope.settings()
    if not (daily := settings.daily):
        return ""
    usual = {_EVERY_DAY: "every day", "01234": "on weekdays"}
    days = usual.get(daily.days) or f"on {spoken_days(weekly_on(*map(int, daily.days)))}"
    is_resting = await scope.notices.get(scope.place.community, REST)
    state = (
        " (paused)" if daily.is_paused else " (resting until someone plays)" if is_resting else ""
    )
    zone = spoken_zone(settings.zone or "UTC")
    return f"The Daily puzzles: {days} at {daily.time}, {zone} time{state}"


class DailyNotice(Content):
    """One day's post, with how the community did on the last day before it."""

    day: int
    last_day: int
    players: int
    solved: list[int]
    """The number of players who solved each puzzle."""
    crowned: list[str]
    best_points: int
    streak: int

    @property
    def subjects(self) -> set[str]:
        return set(self.crowned)

    def without(self, subject: str, why: str) -> Content:
        return self.model_copy(update={"crowned": [one for one in self.crowned if one != subject]})

    async def draw(self, scope: Scope) -> Panel:
        day = "Yesterday" if self.last_day == self.day - 1 else f"{date_of(self.last_day):%A}"
        answers = lines(*self._answers(await scope.community()), await self._crown(scope))
        streak = f"🔥 Between you, you have kept it going for {counted(self.streak, 'day')}."
        return Panel(
            title_of(self.day),
            "Three new puzzles. Say each aloud until it turns into a phrase.",
            fields=[Item(f"{day}'s answers", answers)] if self.players else [],
            status=streak if self.streak else "",
            buttons=(PLAY, command_button("Leaderboard", "leaderboard daily")),
            tone=Tone.PLAY,
        )

    def _answers(self, community: Community) -> Iterator[Text]:
        for place, card in enumerate(puzzles_of(self.last_day)):
            is_blocked = community.blocked.found_in(card.wording)
            shown = f"Puzzle {place + 1}" if is_blocked else revealed(card)
            yield (shown, f" ({self.solved[place]} of {self.players} solved it)")

    async def _crown(self, scope: Scope) -> Text:
        if not self.crowned:
            return ""
        masked = (await scope.community()).blocked.masked_name
        results = await scope.store.daily.results_on(scope.place.community, self.last_day)
        names = [Bold(name(masked(one.name))) for one in results if one.player in self.crowned]
        return ("👑 ", listed(names, most=8), f", with {counted(self.best_points, 'point')}")


def post_time(settings: CommunitySettings, day: int) -> float | None:
    """Return when a day's Daily is to be posted, or None if it is not."""
    daily = settings.daily
    if daily is None or daily.is_paused or not (at := daily.time_on(day)):
        return None
    return moment_of(date_of(day), at, settings.zone)


def next_day_posted(settings: CommunitySettings, after: float) -> int | None:
    today = number_at(after, settings.zone)
    days = range(today, today + _LOOKS_AHEAD) if settings.daily else ()
    return next((day for day in days if (post_time(settings, day) or 0) > after), None)


def next_post(community: Change, after: float) -> float | None:
    day = next_day_posted(community.settings, after)
    return None if day is None else post_time(community.settings, day)


async def post_daily(scope: Scope) -> None:
    """Post today's Daily if its time has come. One that was missed is made up on its own day."""
    settings, here = await scope.settings(), scope.place.community
    day = number_at(scope.now, settings.zone)
    if not (settings.daily and (post_time(settings, day) or FOREVER) <= scope.now):
        return
    place = Place(here, settings.daily.channel)
    last_played = max(settings.daily.since - 1, await scope.store.daily.last_day_played(here))
    unplayed = sum(map(settings.is_a_daily_day, range(last_played + 1, day)))
    should_rest = day - last_played > _RESTS_AFTER and unplayed >= _FEWEST_POSTS_UNPLAYED
    content = None if should_rest else await _todays_notice(scope.at(place), day)
    async with scope.store.transaction():
        if should_rest != bool(await scope.notices.get(here, REST)):
            await scope.notices.redraw_live(here)
        if content is None:
            await scope.notices.post(place, REST, Snapshot(panel=_RESTING), keep_until=FOREVER)
            return
        await scope.notices.remove(here, REST)
        if not await scope.notices.get(here, key_of(day)):
            midnight = moment_of(date_of(day), "24:00", settings.zone)
            await scope.notices.post(
                place, key_of(day), content, expires_at=midnight, keep_until=scope.now + _KEPT_FOR
            )


async def _crowned(scope: Scope, results: list[DailyResult]) -> list[DailyResult]:
    """Return the best results of those who are still on the leaderboard."""
    for points in sorted({one.points for one in results if one.points}, reverse=True):
        level = [one for one in results if one.points == points]
        gone = await not_to_be_ranked(scope, [one.player for one in level])
        if best := [one for one in level if one.player not in gone]:
            return best
    return []


async def _todays_notice(scope: Scope, day: int) -> DailyNotice:
    daily, here, is_needed = (
        scope.store.daily,
        scope.place.community,
        (await scope.settings()).is_a_daily_day,
    )
    last_day = next(filter(is_needed, range(day - 1, day - 8, -1)), day - 1)
    only = await Audience.channel(scope).daily_channel()
    everyones = await daily.results_on(here, last_day)
    results = [one for one in everyones if one.marks and only in (None, one.channel)]
    best = await _crowned(scope, results)
    streak = streak_on(await daily.record(here, EVERYONE), day, is_needed)
    return DailyNotice(
        day=day,
        last_day=last_day,
        players=len(results),
        solved=[
            sum(one.marks[place : place + 1] not in ("", GIVEN_UP) for one in results)
            for place in range(PUZZLES_A_DAY)
        ],
        crowned=[one.player for one in best],
        best_points=best[0].points if best else 0,
        streak=streak if only is None else 0,
    )
