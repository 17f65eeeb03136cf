"""Storing a community's settings, packs and schedules, and erasing all of its data."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import Table, delete, select, union

from bot.ports.communities import Schedule, Served, Setup, StoredPack, Suggestion
from bot.ports.events import Place
from storage import schema
from storage.access import Access, fact, on_platform, place_columns, place_of
from storage.schema import (
    COMMUNITY_TABLES,
    channels,
    departures,
    packs,
    schedules,
    seen_cards,
    settings,
    suggestions,
)
from storage.writer import upsert

_SCHEDULE = [field.name for field in fields(Schedule) if field.name != "place"]


def _schedule(row: Any) -> Schedule:
    return Schedule(place=place_of(row), **{name: getattr(row, name) for name in _SCHEDULE})


class SqlCommunities:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def setups(
        self, communities: Collection[str], *, with_seen: bool = False
    ) -> dict[str, Setup]:
        found = {community: Setup() for community in communities}
        for row in await self._rows_of(settings, list(found)):
            found[row.community].settings = row.settings
        for row in await self._rows_of(schedules, list(found)):
            found[row.community].schedules.append(_schedule(row))
        described = select(*packs.c["community", "name", "header", "digest", "size"])
        for community, *pack in await self._db.read(
            described.where(packs.c.community.in_(list(found)))
        ):
            found[community].packs.append(StoredPack(*pack))
        if with_seen:
            for row in await self._rows_of(seen_cards, list(found)):
                found[row.community].seen[row.deck] = row.cards
        return found

    async def seen_cards(self, community: str) -> dict[str, str]:
        return {row.deck: row.cards for row in await self._rows_of(seen_cards, [community])}

    async def _rows_of(self, table: Table, communities: list[str]) -> Sequence[Any]:
        return await self._db.read(select(table).where(table.c.community.in_(communities)))

    async def settings_with(self, platform: str, text: str) -> dict[str, str]:
        ours = on_platform(settings, platform)
        query = select(settings).where(ours, settings.c.settings.contains(text, autoescape=True))
        return {row.community: row.settings for row in await self._db.read(query)}

    async def save_settings(self, community: str, chosen: str) -> None:
        row = {"community": community, "settings": chosen}
        await self._db.write([(upsert(settings, "settings"), row)])

    async def pack_data(self, community: str, name: str) -> bytes:
        query = select(packs.c.data).filter_by(community=community, name=name)
        return next((row.data for row in await self._db.read(query)), b"")

    async def save_pack(self, community: str, pack: StoredPack, data: bytes) -> None:
        row = {"community": community, **pack._asdict(), "data": data}
        await self._db.write([(upsert(packs, "header", "digest", "size", "data"), row)])

    async def remove_pack(self, community: str, name: str) -> None:
        await self._db.run(delete(packs).filter_by(community=community, name=name))

    async def suggestions(self, community: str) -> list[Suggestion]:
        rows = await self._rows_of(suggestions, [community])
        found = (Suggestion(r.id, r.deck, r.cells, r.player, r.name, r.made_at) for r in rows)
        return sorted(found, key=lambda one: (one.made_at, one.id))

    async def add_suggestions(self, community: str, made: Sequence[Suggestion]) -> None:
        rows = ({"community": community, **asdict(one)} for one in made)
        await self._db.write([(upsert(suggestions), row) for row in rows])

    async def remove_suggestions(self, community: str, ids: Collection[str]) -> None:
        ours = suggestions.c.community == community
        await self._db.run(delete(suggestions).where(ours, suggestions.c.id.in_(list(ids))))

    async def schedules(self, platform: str) -> list[Schedule]:
        query = select(schedules).where(on_platform(schedules, platform))
        return list(map(_schedule, await self._db.read(query)))

    async def save_schedule(self, schedule: Schedule) -> None:
        row = {name: getattr(schedule, name) for name in _SCHEDULE}
        row |= {**place_columns(schedule.place), "channel_name": schedule.place.name}
        await self._db.write([(upsert(schedules, *(name for name in row if name != "id")), row)])

    async def remove_schedule(self, schedule_id: str) -> None:
        await self._db.run(delete(schedules).where(schedules.c.id == schedule_id))

    async def known(self, platform: str) -> set[str]:
        held = (select(t.c.community).where(on_platform(t, platform)) for t in COMMUNITY_TABLES)
        return {row.community for row in await self._db.read(union(*held))}

    async def departures(self) -> dict[str, float]:
        return {row.community: row.erase_at for row in await self._db.read(select(departures))}

    async def note_departure(self, community: str, erase_at: float) -> None:
        await self._db.write([(upsert(departures), {"community": community, "erase_at": erase_at})])

    async def note_arrival(self, community: str) -> None:
        await self._db.run(
            *(delete(t).filter_by(community=community) for t in (departures, schema.inherited))
        )

    async def inherited(self) -> set[str]:
        return {row.community for row in await self._db.read(select(schema.inherited))}

    async def served(self, platform: str) -> Served:
        return Served(await self._db.fact(f"{platform} application"), await self.known(platform))

    async def serve(self, platform: str, application: str, inherited: Collection[str]) -> None:
        writes = [fact(f"{platform} application", application)]
        writes += [(upsert(schema.inherited), {"community": one}) for one in inherited]
        await self._db.write(writes)

    async def parent_of(self, place: Place) -> str | None:
        query = select(channels).filter_by(community=place.community, channel=place.channel)
        return next((row.parent for row in await self._db.read(query)), None)

    async def note_thread(self, place: Place, parent: str) -> None:
        row = {"community": place.community, "channel": place.channel, "parent": parent}
        await self._db.write([(upsert(channels), {**row, "was_open": False})])

    async def note_channel(self, place: Place, *, was_open: bool) -> None:
        row = {"community": place.community, "channel": place.channel, "parent": place.channel}
        await self._db.write([(upsert(channels, "was_open"), {**row, "was_open": was_open})])

    async def channels_used(self, community: str) -> set[str]:
        used = (
            select(t.c.channel).filter_by(community=community)
            for t in COMMUNITY_TABLES
            if "channel" in t.c
        )
        return {row.channel for row in await self._db.read(union(*used))}

    async def erase(self, community: str) -> None:
        await self._db.erase(
            *(delete(table).where(table.c.community == community) for table in COMMUNITY_TABLES)
        )
