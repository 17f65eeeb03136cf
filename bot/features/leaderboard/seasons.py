"""The end of a season: announcing its champion, and passing on the champion's role."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from bot.commands.audience import Audience
from bot.commands.members import settings_naming
from bot.commands.scope import Change, Scope
from bot.coordinator.notices.content import Snapshot
from bot.features.leaderboard.standings import (
    MOST_CHAMPIONS,
    Season,
    names_of,
    past_seasons,
    season_before,
    winners,
)
from bot.messages.panels import Item, Panel, Paragraph, Tone, command_button
from bot.messages.podium import STEPS, QuotedLine, Step, podium_picture
from bot.messages.text import Bold, Text, Typed, counted, lines, name
from bot.ports.chat import RefusedError
from bot.ports.events import Place
from bot.ports.history import Standing
from bot.times.periods import period_start

JOB = "seasons"
_HOUR, _DAY = 3600, 24 * 3600
_ANNOUNCED_AFTER = 10 * _HOUR
_STILL_NEWS_FOR = 14 * _DAY
_LINE_TITLE = "Line of the season"


class _Podium(NamedTuple):
    scope: Scope
    """The announcement's channel. The rows hold only results that its readers may see."""
    rows: list[Standing]

    @property
    def champions(self) -> list[Standing]:
        return [row for row in self.rows if row.rank == 1]


def next_announcement(community: Change, after: float) -> float:
    zone = community.settings.zone
    this_season = period_start("season", after, zone)
    starts = this_season, period_start("season", this_season + 32 * _DAY, zone)
    return next(at + _ANNOUNCED_AFTER for at in starts if at + _ANNOUNCED_AFTER > after)


async def plan_season_end(scope: Scope, players: Collection[str]) -> None:
    """Put the end of the season on the agenda, now that the community has played a game."""
    if scope.context.chat.resumes_games:
        await scope.services.jobs.plan_if_new(scope, JOB)


async def end_season(scope: Scope) -> None:
    await _announce(scope)
    await _pass_the_role_on(scope)


async def _podium_of(scope: Scope, season: Season) -> _Podium | None:
    """Find a season's podium, as seen from the channel that was set up, or else the busiest."""
    here = scope.place.community
    played_in = await scope.store.board.channels_played_in(here, *season.during)
    planned_in = (one.place.channel for one in await scope.schedules())
    for channel in filter(None, ((await scope.settings()).home, *played_in, *planned_in)):
        there = scope.at(Place(here, channel))
        channels = await Audience.channel(there).result_channels()
        if rows := await winners(there, channels, season.during, places=STEPS):
            return _Podium(there, rows)
    return None


async def _announce(scope: Scope) -> None:
    season = season_before(scope.now, (await scope.settings()).zone)
    key = f"season/{season.title}"
    is_news = scope.now < season.until + _STILL_NEWS_FOR
    if not is_news or await scope.notices.get(scope.place.community, key):
        return
    if podium := await _podium_of(scope, season):
        content = await _announcement(podium, season)
        await scope.notices.post(podium.scope.place, key, content, keep_until=scope.now + 40 * _DAY)


async def _announcement(podium: _Podium, season: Season) -> Snapshot:
    scope, champions = podium.scope, podium.champions
    masked = (await scope.community()).blocked.masked_name
    steps = [
        Step(place, [masked(row.name) for row in rows], counted(rows[0].points, "point"))
        for place in range(1, STEPS + 1)
        if (rows := [row for row in podium.rows if row.rank == place])
    ]
    best = await Audience.channel(scope).best_loved(1, during=season.during)
    line = next(
        (
            QuotedLine(_LINE_TITLE, one.text, (), one.name, counted(one.votes, "vote"))
            for one in best
        ),
        None,
    )
    verb = " is the champion" if len(champions) == 1 else " are the champions"
    crowned: Text = (
        await names_of(scope, champions, MOST_CHAMPIONS),
        f"{verb}, with {steps[0].score}!",
    )
    panel = Panel(
        f"👑 The {season.title} season is over",
        fields=[
            Item(
                f"⭐ {_LINE_TITLE}",
                lines(("“", Typed(line.text), "”"), (Bold(name(line.author)), f" · {line.votes}")),
            )
        ]
        if line
        else [],
        buttons=(
            command_button("Hall of fame", "fame"),
            command_button("Leaderboard", "leaderboard"),
        ),
        tone=Tone.WIN,
        shows=tuple(record.reference for record in best),
    ).plus(Paragraph(crowned, "large"), podium_picture(season.title, steps, line))
    return Snapshot(
        panel=panel, people={row.player for row in podium.rows} | {one.player for one in best}
    )


async def _reigning_champions(scope: Scope) -> list[str]:
    async for season in past_seasons(scope):
        if podium := await _podium_of(scope, season):
            return [row.player for row in podium.champions]
    return []


async def _pass_the_role_on(scope: Scope) -> None:
    """Give the champion's role to the champions, and take it back from its earlier holders."""
    chat, here, settings = scope.context.chat, scope.place.community, await scope.settings()
    role = settings.champion_role or ""
    wanted = [(person, role) for person in await _reigning_champions(scope)] if role else []
    for given in (one for one in settings.roles_given if one not in wanted):
        with suppress(RefusedError):  # It stays on the list, for the next time.
            await chat.set_role(here, *given, held=False)
            async with scope.change() as change:
                change.settings.roles_given.remove(given)
    if not wanted or await why_not_a_champions_role(scope, role):
        return
    for person, _ in wanted:
        if (member := await chat.find_member(here, person)) and role not in member.roles:
            async with scope.change() as change:  # First, so that no kill leaves a role for ever.
                change.settings.roles_given = sorted({*change.settings.roles_given, (person, role)})
            with suppress(RefusedError):
                await chat.set_role(here, person, role, held=True)


async def why_not_a_champions_role(scope: Scope, role: str) -> str:
    if f"&{role}" in (await scope.settings()).organisers:
        return "That role makes someone an organiser. Pick one that is only a badge."
    return await scope.context.chat.why_not_givable(scope.place.community, role)


async def take_roles_back(scope: Scope, person: str) -> None:
    """Run the season's job wherever an erased person holds the champion's role, to remove it."""
    for community, settings in (await settings_naming(scope, person)).items():
        if person in dict(settings.roles_given):
            await scope.services.jobs.run_soon(scope.at(Place(community, "")), JOB)
