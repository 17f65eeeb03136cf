"""Reading standings without the people who have left, or whom an organiser has taken off."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from typing import NamedTuple, TypeVar

from bot.clocks import local_time
from bot.commands.members import not_to_be_ranked
from bot.commands.scope import Scope
from bot.messages.text import Bold, Text, counted, listed, name
from bot.ports.club import DailyStanding
from bot.ports.history import Standing, Tally
from bot.times.periods import period_start

TOP = 10
MOST_CHAMPIONS = 100
"""How many of a leaderboard's top rows are read to find everyone who shares a place."""

Row = TypeVar("Row", Standing, DailyStanding)


async def _without_the_absent(
    scope: Scope, read: Callable[[set[str]], Awaitable[list[Row]]], up_to_rank: int
) -> list[Row]:
    """Read the standings, leaving out anyone up to a rank who has left or was taken off.

    Only the people up to that rank are looked up on the platform.
    """
    absent, checked = set((await scope.settings()).off_the_board), set[str]()
    while True:
        rows = await read(absent)
        leaders = {row.player for row in rows if row.rank <= up_to_rank} - checked
        if not (gone := await not_to_be_ranked(scope, leaders)):
            return rows
        absent, checked = absent | gone, checked | leaders


async def standings(
    scope: Scope,
    channels: Collection[str],
    *,
    game: str | None = None,
    since: float = 0,
    asker: str = "",
) -> list[Standing]:
    """Return the top of the leaderboard, and the asker's own row."""
    history, here = scope.store.history, scope.place.community

    def read(absent: set[str]) -> Awaitable[list[Standing]]:
        return history.standings(
            here, game=game, since=since, top=TOP, asker=asker, channels=channels, without=absent
        )

    return await _without_the_absent(scope, read, TOP)


async def own_standing(scope: Scope, channels: Collection[str], player: str) -> Standing | None:
    """Return a player's row on the leaderboard of all time, if they have one."""
    rows = await standings(scope, channels, asker=player)
    return next((row for row in rows if row.player == player), None)


async def winners(
    scope: Scope,
    channels: Collection[str],
    during: tuple[float, float],
    *,
    game: str | None = None,
    places: int = 1,
) -> list[Standing]:
    """Return everyone in the first `places` of a period who has a point."""
    history, here, (since, until) = scope.store.history, scope.place.community, during

    def read(absent: set[str]) -> Awaitable[list[Standing]]:
        return history.standings(
            here,
            game=game,
            since=since,
            until=until,
            top=MOST_CHAMPIONS,
            channels=channels,
            without=absent,
        )

    rows = await _without_the_absent(scope, read, places)
    return [row for row in rows if row.rank <= places and row.points]


async def daily_standings(
    scope: Scope, days: range | None, channel: str | None, *, top: int = TOP, asker: str = ""
) -> list[DailyStanding]:
    def read(absent: set[str]) -> Awaitable[list[DailyStanding]]:
        return scope.store.daily.standings(scope.place.community, days, top, asker, channel, absent)

    return await _without_the_absent(scope, read, top)


async def names_of(scope: Scope, rows: Collection[Standing], most: int = 12) -> Text:
    masked = (await scope.community()).blocked.masked_name
    return listed([Bold(name(masked(row.name))) for row in rows], most=most)


def wins_in_games(record: Standing | Tally) -> str:
    return f"{counted(record.wins, 'win')} in {counted(record.games, 'game')}"


class Season(NamedTuple):
    since: float
    until: float
    title: str

    @property
    def during(self) -> tuple[float, float]:
        return self.since, self.until


def season_before(moment: float, zone: str | None) -> Season:
    """Return the last season that had ended by this moment."""
    until = period_start("season", moment, zone)
    since = period_start("season", until - 1, zone)
    return Season(since, until, f"{local_time(since, zone):%B %Y}")


async def past_seasons(scope: Scope) -> AsyncIterator[Season]:
    """Yield the seasons that have ended since the community's first game, the latest first."""
    first = await scope.store.board.first_game_at(scope.place.community)
    season = season_before(scope.now, zone := (await scope.settings()).zone)
    while first and first < season.until:
        yield season
        season = season_before(season.since, zone)
