"""The leaderboard's query. Seasons and all time come from running totals."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from math import inf
from typing import Any

from sqlalchemy import Select, func, literal_column, or_, select, union_all

from storage.schema import placings, totals

ALL_TIME = 0
"""The month under which `totals` holds the totals of all time."""
_DAY = 24 * 3600
_NO_END = 999_999

Rows = Select[*tuple[Any, ...]]


def month_of(moment: float) -> int:
    """Return the number under which `totals` holds a moment's month in UTC, such as 202703."""
    day = datetime.fromtimestamp(moment, UTC)
    return 100 * day.year + day.month


def _nearest_month(moment: float) -> tuple[int, float] | None:
    """Return the month that starts within a day of `moment` and its start in UTC, or None.

    In any time zone, a season starts within a day of a month's start in UTC.
    """
    day = datetime.fromtimestamp(moment + _DAY, UTC)
    start = datetime(day.year, day.month, 1, tzinfo=UTC).timestamp()
    return (month_of(start), start) if abs(start - moment) < _DAY else None


def _months(community: str, first: int, end: int) -> Rows:
    columns = totals.c["channel", "game", "player", "points", "wins", "games"]
    ours = select(*columns).where(totals.c.community == community)
    return ours.where(totals.c.month >= first, totals.c.month < end)


def _between(community: str, since: float, until: float) -> Rows:
    """Select the placings between two times, as points, wins and games to add up.

    If `until` is before `since`, the numbers are negative, so that they are taken away.
    """
    sign, c = literal_column("1" if since <= until else "-1", placings.c.won.type), placings.c
    counts = (sign * c.points).label("points"), (sign * c.won).label("wins"), sign.label("games")
    ours = select(c.channel, c.game, c.player, *counts).where(c.community == community)
    return ours.where(c.finished_at >= min(since, until), c.finished_at < max(since, until))


def _parts(community: str, since: float, until: float | None) -> Iterator[Rows]:
    """Yield the queries whose rows add up to the results of a period.

    Whole months come from `totals`. The hours by which the community's zone differs from UTC are
    then added or taken away, from `placings`.
    """
    first, end = _nearest_month(since), _nearest_month(until) if until else None
    if not (since or until):
        yield _months(community, ALL_TIME, ALL_TIME + 1)
    elif first and (end or not until):
        yield _months(community, first[0], end[0] if end else _NO_END)
        yield _between(community, since, first[1])
        if end and until:
            yield _between(community, end[1], until)
    else:
        yield _between(community, since, until or inf)


def leaderboard(
    community: str,
    game: str | None,
    since: float,
    until: float | None,
    top: int,
    asker: str,
    channels: Collection[str] | None,
    without: Collection[str],
) -> Rows:
    each = union_all(*_parts(community, since, until)).subquery().c
    points, wins, games = func.sum(each.points), func.sum(each.wins), func.sum(each.games)
    best_first = (points.desc(), wins.desc())
    ranked = (
        select(
            func.rank().over(order_by=best_first).label("rank"),
            func.row_number().over(order_by=(*best_first, each.player)).label("row"),
            each.player,
            points.label("points"),
            wins.label("wins"),
            games.label("games"),
        )
        .where(*([each.game == game] if game else []))
        .where(*([] if channels is None else [each.channel.in_(list(channels))]))
        .group_by(each.player)
        .having(games > 0, each.player.not_in(list(without)))
        .subquery()
    )
    latest_name = (
        select(placings.c.name)
        .where(placings.c.community == community, placings.c.player == ranked.c.player)
        .order_by(placings.c.finished_at.desc())
        .limit(1)
        .scalar_subquery()
    )
    wanted = or_(ranked.c.row <= top, ranked.c.player == asker)
    return select(ranked, latest_name.label("name")).where(wanted).order_by(ranked.c.row)
