"""Appointments, who is coming to a scheduled game, and who wants reminding."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from sqlalchemy import delete, select

from bot.ports.club import Appointment, Reminder
from storage.access import Access, place_columns, place_of
from storage.schema import appointments, reminders, rsvps
from storage.writer import upsert

_SAVE_APPOINTMENT = upsert(appointments, "channel", "thread", "channel_name", "note", "due_at")


class SqlClub:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def appointments(self, platform: str) -> list[Appointment]:
        query = select(appointments).where(appointments.c.community.startswith(f"{platform}:"))
        rows = await self._db.read(query)
        return [Appointment(place_of(r), r.kind, r.subject, r.due_at, r.note) for r in rows]

    async def save_appointment(self, appointment: Appointment) -> None:
        row = {name: getattr(appointment, name) for name in ("kind", "subject", "due_at", "note")}
        row |= {**place_columns(appointment.place), "channel_name": appointment.place.name}
        await self._db.write([(_SAVE_APPOINTMENT, row)])

    async def remove_appointment(self, appointment: Appointment) -> None:
        community, kind, subject = (
            appointment.place.community,
            appointment.kind,
            appointment.subject,
        )
        await self._db.run(
            delete(appointments).filter_by(community=community, kind=kind, subject=subject)
        )

    async def coming(self, schedule: str) -> dict[str, str]:
        query = select(rsvps).filter_by(schedule=schedule).order_by("said_at", "name")
        return {row.player: row.name for row in await self._db.read(query)}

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
        ours = reminders.c.community.startswith(f"{platform}:")
        theirs = reminders.c.player.in_(list(players))
        await self._db.run(delete(reminders).filter_by(channel=channel).where(ours, theirs))
