"""The Daily's one message a day."""

from collections.abc import Iterator

from bot.commands.audience import Audience
from bot.commands.scope import Change, Scope
from bot.coordinator.community import Community, CommunitySettings
from bot.coordinator.notices.content import Content, Snapshot
from bot.features.daily.panels import PLAY, title_of
from bot.games.daily.days import PUZZLES_A_DAY, is_weekday, number_at, puzzles_of
from bot.games.daily.marks import GIVEN_UP
from bot.games.daily.streaks import EVERYONE, streak_on
from bot.games.soundalikes.puzzle import revealed
from bot.messages.panels import Item, Panel, Tone, command_button
from bot.messages.text import Bold, Text, counted, lines, listed, name
from bot.ports.events import Place
from bot.ports.notices import FOREVER
from bot.times.recurrence import next_time
from bot.times.zones import spoken_zone

_RESTS_AFTER = 7
_EVERY_DAY, _WEEKDAYS = "0123456", "01234"
_KEPT_FOR = 4 * 24 * 3600
_REST = "daily-rest"
_RESTING = Panel(
    "The Daily is taking a rest",
    f"Nobody has played for {_RESTS_AFTER} days, so I will stop posting it until someone does.",
    buttons=(PLAY,),
)


def key_of(day: int) -> str:
    return f"daily/{day}"


def described(settings: CommunitySettings) -> str:
    """Say when the Daily is posted. Empty if it is not."""
    if not (daily := settings.daily):
        return ""
    days = "on weekdays" if daily.weekdays else "every day"
    return f"The Daily puzzles: {days} at {daily.time}, {spoken_zone(settings.zone or 'UTC')} time"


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
        label = "Yesterday's answers" if self.last_day == self.day - 1 else "Friday's answers"
        answers = lines(*self._answers(await scope.community()), await self._crown(scope))
        streak = f"🔥 Between you, you have kept it going for {counted(self.streak, 'day')}."
        return Panel(
            title_of(self.day),
            "Three new puzzles. Say each aloud until it turns into a phrase.",
            fields=[Item(label, answers)] if self.players else [],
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


def next_post(community: Change, after: float) -> float | None:
    if not (daily := community.settings.daily):
        return None
    days = _WEEKDAYS if daily.weekdays else _EVERY_DAY
    return next_time(days, daily.time, community.settings.zone or "UTC", after)


async def post_daily(scope: Scope) -> None:
    """Post today's Daily if its time has come. One that was missed is made up on its own day."""
    settings, here = await scope.settings(), scope.place.community
    following = next_post(Change(settings, {}), scope.now)
    if not (settings.daily and settings.home and following):
        return
    day, home = number_at(scope.now, settings.zone), Place(here, settings.home)
    last_played = max(settings.daily.since - 1, await scope.store.daily.last_day_played(here))
    if day - last_played > _RESTS_AFTER:
        await scope.notices.post(home, _REST, Snapshot(panel=_RESTING), keep_until=FOREVER)
    elif number_at(following, settings.zone) != day and (
        is_weekday(day) or not settings.weekdays_only
    ):
        content = await _todays_notice(scope.at(home), day, weekdays=settings.weekdays_only)
        midnight = next_time(_EVERY_DAY, "00:00", settings.zone or "UTC", scope.now)
        async with scope.store.transaction():
            await scope.notices.remove(here, _REST)
            if not await scope.notices.get(here, key_of(day)):
                await scope.notices.post(
                    home,
                    key_of(day),
                    content,
                    expires_at=midnight,
                    keep_until=scope.now + _KEPT_FOR,
                )


async def _todays_notice(scope: Scope, day: int, *, weekdays: bool) -> DailyNotice:
    daily, here = scope.store.daily, scope.place.community
    last_day = next(one for one in range(day - 1, day - 4, -1) if is_weekday(one) or not weekdays)
    only = await Audience.channel(scope).daily_channel()
    everyones = await daily.results_on(here, last_day)
    results = [one for one in everyones if one.marks and only in (None, one.channel)]
    best = max((one.points for one in results), default=0)
    streak = streak_on(await daily.record(here, EVERYONE), day, weekdays=weekdays)
    return DailyNotice(
        day=day,
        last_day=last_day,
        players=len(results),
        solved=[
            sum(one.marks[place : place + 1] not in ("", GIVEN_UP) for one in results)
            for place in range(PUZZLES_A_DAY)
        ],
        crowned=[one.player for one in results if one.points == best > 0],
        best_points=best,
        streak=streak if only is None else 0,
    )
