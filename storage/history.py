"""Storing and reading results, leaderboards and saved entries."""

import json
from collections.abc import Collection
from dataclasses import fields

from sqlalchemy import (
    ColumnElement,
    Select,
    delete,
    exists,
    func,
    literal,
    or_,
    select,
    tuple_,
    union,
    update,
)

from bot.ports.events import Place
from bot.ports.history import Honour, Record, Result, Standing, Tally
from storage import schema
from storage.access import Access, in_channels, on_platform, place_of
from storage.leaderboard import ALL_TIME, leaderboard
from storage.schema import (
    daily_records,
    daily_results,
    dm_channels,
    dms_off,
    entries,
    games,
    handled_dms,
    honours,
    named_in,
    notices,
    placings,
    quotes,
    reminders,
    results,
    rsvps,
    solo_scores,
    suggestions,
    totals,
    victories,
    voided_placings,
)
from storage.schema import notice_subjects as subjects

_RECORD = select(*(entries.c[field.name] for field in fields(Record)))
_PERSONAL = (
    placings,
    voided_placings,
    victories,
    totals,
    entries,
    honours,
    suggestions,
    daily_results,
    daily_records,
    rsvps,
    reminders,
)


def _in_the_group(player: str) -> ColumnElement[bool]:
    return (" " + solo_scores.c.player + " ").contains(f" {player} ", autoescape=True)


def _quotes_of(platform: str, player: str) -> ColumnElement[bool]:
    written = select(entries.c.reference).where(entries.c.player == player)
    theirs = (quotes.c.author == player) | quotes.c.reference.in_(written)
    return theirs & on_platform(quotes, platform)


def _names_player(platform: str, player: str) -> ColumnElement[bool]:
    names_them = named_in.c.players.contains(f" {player} ", autoescape=True)
    return names_them & on_platform(named_in, platform)


def _was_not_voided() -> ColumnElement[bool]:
    """Match the honours from tables with no voided game. A result's id starts with its table's."""
    voided = voided_placings.c
    same_table = (voided.result + ".").startswith(honours.c.game_id + ".")
    return ~exists().where(voided.community == honours.c.community, same_table).correlate(honours)


class SqlHistory:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def result(self, community: str, game_id: str) -> Result | None:
        query = select(results).where(results.c.id == game_id, results.c.community == community)
        rows = await self._db.read(query)
        return next((Result(r.id, r.game, r.options, r.finished_at) for r in rows), None)

    async def scores_in(self, community: str, result: str) -> dict[str, int]:
        query = select(placings).where(
            placings.c.result == result, placings.c.community == community
        )
        return {row.player: row.score for row in await self._db.read(query)}

    async def ranked_communities(self) -> list[str]:
        query = select(placings.c.community).distinct().order_by(placings.c.community)
        return [row.community for row in await self._db.read(query)]

    async def standings(
        self,
        community: str,
        *,
        game: str | None,
        since: float,
        top: int,
        asker: str = "",
        until: float | None = None,
        channels: Collection[str] | None = None,
        without: Collection[str] = (),
    ) -> list[Standing]:
        query = leaderboard(community, game, since, until, top, asker, channels, without)
        rows = await self._db.read(query)
        return [Standing(r.rank, r.player, r.name, r.points, r.wins, r.games) for r in rows]

    async def result_channels(self, community: str) -> dict[str, bool]:
        played = union(
            select(totals.c.channel).filter_by(community=community, month=ALL_TIME),
            select(voided_placings.c.channel).filter_by(community=community),
        ).subquery()
        noted = schema.channels.c
        same = (noted.community == community) & (noted.channel == played.c.channel)
        query = select(played.c.channel, noted.was_open).outerjoin(schema.channels, same)
        return {row.channel: bool(row.was_open) for row in await self._db.read(query)}

    async def channels_of_unknown_parent(self, community: str) -> list[str]:
        known = select(schema.channels.c.channel).filter_by(community=community)
        query = select(entries.c.channel).filter_by(community=community).distinct()
        rows = await self._db.read(query.where(entries.c.channel.not_in(known)))
        return [row.channel for row in rows]

    async def honours(
        self,
        community: str,
        *,
        game_id: str = "",
        player: str = "",
        channels: Collection[str] | None = None,
    ) -> list[Honour]:
        whose = honours.c.game_id == game_id if game_id else honours.c.player == player
        query = select(honours).filter_by(community=community).order_by(honours.c.title)
        query = query.where(whose, in_channels(honours, channels), _was_not_voided())
        return [Honour(r.game_id, r.player, r.name, r.title) for r in await self._db.read(query)]

    async def bests(self, community: str, player: str) -> dict[str, int]:
        query = (
            select(solo_scores.c.game, func.max(solo_scores.c.score).label("best"))
            .where(solo_scores.c.community == community, solo_scores.c.player == player)
            .group_by(solo_scores.c.game)
        )
        return {row.game: row.best for row in await self._db.read(query)}

    async def best_runs(self, community: str, game: str, player: str) -> dict[str, int]:
        query = (
            select(solo_scores.c.player, func.max(solo_scores.c.score).label("best"))
            .where(solo_scores.c.community == community, solo_scores.c.game == game)
            .where(_in_the_group(player))
            .group_by(solo_scores.c.player)
        )
        return {row.player: row.best for row in await self._db.read(query)}

    async def last_winners(
        self, community: str, game: str, channels: Collection[str]
    ) -> dict[str, str]:
        won = select(placings.c.result).filter_by(community=community, game=game, won=1)
        last = won.where(in_channels(placings, channels)).order_by(placings.c.finished_at.desc())
        query = select(placings.c.player, placings.c.name).where(
            placings.c.result == last.limit(1).correlate(None).scalar_subquery(),
            placings.c.won == 1,
        )
        return {r.player: r.name for r in await self._db.read(query.order_by(placings.c.name))}

    async def last_holders(
        self, community: str, title: str, channels: Collection[str]
    ) -> dict[str, str]:
        won = select(honours.c.player, honours.c.name).filter_by(community=community, title=title)
        won = won.where(in_channels(honours, channels), _was_not_voided())
        last = won.with_only_columns(func.max(honours.c.won_at)).correlate(None).scalar_subquery()
        query = won.where(honours.c.won_at == last).order_by(honours.c.name)
        return {row.player: row.name for row in await self._db.read(query)}

    async def tallies(
        self, community: str, player: str, channels: Collection[str] | None = None
    ) -> list[Tally]:
        played = func.sum(totals.c.games)
        query = (
            select(totals.c.game, played, func.sum(totals.c.wins), func.max(totals.c.best_score))
            .filter_by(community=community, month=ALL_TIME, player=player)
            .where(in_channels(totals, channels))
            .group_by(totals.c.game)
            .order_by(played.desc(), totals.c.game)
        )
        return [Tally(*row) for row in await self._db.read(query)]

    async def _records(self, query: Select[*tuple[object, ...]]) -> list[Record]:
        return [Record(*row) for row in await self._db.read(query)]

    async def records(self, community: str, under: str) -> list[Record]:
        # A range, where LIKE would not use the index. "/" is the character after ".".
        reference = entries.c.reference
        within = or_(reference == under, (reference > f"{under}.") & (reference < f"{under}/"))
        query = _RECORD.where(within, entries.c.community.concat("") == community)
        return await self._records(
            query.order_by(entries.c.written_at, entries.c.chapter, entries.c.position)
        )

    async def latest(self, place: Place, most: int, containing: str = "") -> list[Record]:
        threads = select(schema.channels.c.channel).filter_by(
            community=place.community, parent=place.channel
        )
        query = _RECORD.where(
            entries.c.community == place.community,
            entries.c.channel.in_(union(threads, select(literal(place.channel)))),
            entries.c.text.icontains(containing, autoescape=True),
        )
        return await self._records(query.order_by(entries.c.written_at.desc()).limit(most))

    async def best_loved(
        self,
        community: str,
        most: int,
        player: str = "",
        outside: Collection[str] = (),
        during: tuple[float, float] | None = None,
    ) -> list[Record]:
        query = _RECORD.where(entries.c.community == community, entries.c.votes > 0)
        query = query.where(entries.c.channel.not_in(list(outside)))
        query = query.where(entries.c.player == player) if player else query
        query = query.where(entries.c.written_at.between(*during)) if during else query
        order = (entries.c.votes.desc(), entries.c.written_at.desc())
        return await self._records(query.order_by(*order).limit(most))

    async def _messages(self, query: Select[*tuple[object, ...]]) -> list[tuple[Place, str]]:
        return [(place_of(row), row.message) for row in await self._db.read(query)]

    async def hide(self, community: str, reference: str) -> list[tuple[Place, str]]:
        which = {"community": community, "reference": reference}
        quoting = await self._messages(select(quotes).filter_by(**which))
        await self._db.erase(*(delete(table).filter_by(**which) for table in (quotes, entries)))
        return quoting

    async def place_of(self, reference: str) -> Place | None:
        rows = await self._db.read(select(entries).where(entries.c.reference == reference))
        return next(map(place_of, rows), None)

    async def messages_showing(self, platform: str, player: str) -> list[tuple[Place, str]]:
        quoting = await self._messages(select(quotes).where(_quotes_of(platform, player)))
        return quoting + await self._messages(
            select(named_in).where(_names_player(platform, player))
        )

    async def expire(self, community: str, before: float) -> None:
        old = (entries.c.community == community) & (entries.c.written_at < before)
        dead = (games.c.community == community) & games.c.set_aside
        stale = (suggestions.c.community == community) & (suggestions.c.made_at < before)
        said = (rsvps.c.community == community) & (rsvps.c.said_at < before)
        due = or_(*(exists().where(one) for one in (old, dead, stale, said)))
        ((any_due,),) = await self._db.read(select(due))
        if any_due:
            references = select(entries.c.reference).where(old)
            same_entry = entries.c.reference == quotes.c.reference
            author = select(entries.c.player).where(same_entry).scalar_subquery()
            await self._db.erase(
                # The messages stay up, so their author must still be able to have them taken down.
                update(quotes).where(quotes.c.reference.in_(references)).values(author=author),
                delete(entries).where(old),
                delete(games).where(dead),
                delete(suggestions).where(stale),
                delete(rsvps).where(said),
            )

    async def forget(self, platform: str, player: str, installed: Collection[str]) -> None:
        dms_to_them = (notices.c.person == player) & on_platform(notices, platform)
        which_dms = select(*notices.c["community", "key"]).where(dms_to_them)
        await self._db.erase(
            delete(quotes).where(_quotes_of(platform, player)),
            delete(named_in).where(_names_player(platform, player)),
            delete(subjects).where(tuple_(*subjects.c["community", "key"]).in_(which_dms)),
            delete(notices).where(dms_to_them),
            *(
                delete(table).where(table.c.player == player, on_platform(table, platform))
                for table in _PERSONAL
            ),
            delete(solo_scores).where(_in_the_group(player), on_platform(solo_scores, platform)),
            *(
                delete(table).filter_by(platform=platform, player=player)
                for table in (dms_off, dm_channels, handled_dms)
            ),
            delete(games).where(
                games.c.set_aside | games.c.game.not_in(list(installed)),
                on_platform(games, platform),
                games.c.state.contains(json.dumps(player), autoescape=True),
            ),
        )
