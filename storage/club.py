"""Storing who is coming to a scheduled game, and who wants reminding."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from sqlalchemy import delete, select

from bot.ports.club import Reminder
from storage.access import Access, on_platform
from storage.schema import reminders, rsvps
from storage.writer import upsert


class SqlClub:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def coming(self, schedule: str) -> dict[str, str]:
        query = select(rsvps).filter_by(schedule=schedule).order_by("said_at", "name")
        return {row.player: row.name for row in await self._db.read(query)}

    async def communities_of_rsvps(self, platform: str, player: str) -> set[str]:
        query = select(rsvps.c.community).filter_by(player=player)
        rows = await self._db.read(query.where(on_platform(rsvps, platform)))
        return {row.community for row in rows}

    async def add_rsvp(
        self, community: str, schedule: str, player: str, name: str, now: float
    ) -> None:
        row = {"community": community, "schedule": schedule, "player": player, "name": name}
        await self._db.write([(upsert(rsvps), {**row, "said_at": now})])

    async def remove_rsvps(self, schedule: str, player: str = "") -> None:
        whose = {"player": player} if player else {}
        await self._db.run(delete(rsvps).filter_by(schedule=schedule, **whose))

    async def reminders(
        self, community: str, *, channel: str = "", player: str = ""
    ) -> list[Reminder]:
        which = {"channel": channel} if channel else {"player": player}
        query = select(reminders).filter_by(community=community, **which)
        rows = await self._db.read(query.order_by("channel", "player"))
        return [Reminder(row.channel, row.player, row.no_shows) for row in rows]

    async def save_reminders(self, community: str, wanted: Sequence[Reminder]) -> None:
        rows = ({"community": community, **asdict(one)} for one in wanted)
        await self._db.write([(upsert(reminders, "no_shows"), row) for row in rows])

    async def remove_reminders(self, platform: str, channel: str, players: Collection[str]) -> None:
        ours = on_platform(reminders, platform)
        theirs = reminders.c.player.in_(list(players))
        await self._db.run(delete(reminders).filter_by(channel=channel).where(ours, theirs))
