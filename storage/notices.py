"""Storing notices, and the times at which jobs are due."""

from collections.abc import Collection
from dataclasses import fields

from sqlalchemy import ColumnElement, delete, exists, select, tuple_, update

from bot.ports.events import Place
from bot.ports.notices import DueJob, Notice
from storage.access import Access, on_platform, place_columns, place_of
from storage.schema import jobs, notice_subjects, notices
from storage.writer import Write, upsert

_COLUMNS = [field.name for field in fields(Notice) if field.name != "place"]
_PROGRESS = ("tried_at", "posted_at", "message", "digest")
_OUTCOME = ("is_pending", "kind", "facts", "requested_by")


def notice_added(notice: Notice) -> Write:
    row = {name: getattr(notice, name) for name in _COLUMNS}
    return upsert(notices), row | place_columns(notice.place) | {"channel_name": notice.place.name}


class SqlNotices:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def _where(self, *conditions: ColumnElement[bool]) -> list[Notice]:
        rows = await self._db.read(select(notices).where(*conditions))
        return [Notice(place_of(r), **{name: getattr(r, name) for name in _COLUMNS}) for r in rows]

    async def get(self, community: str, key: str) -> Notice | None:
        found = await self._where(notices.c.community == community, notices.c.key == key)
        return next(iter(found), None)

    async def under(self, community: str, prefix: str) -> list[Notice]:
        # A range can use the index, where LIKE cannot. "0" is the character after "/".
        within = (notices.c.key > f"{prefix}/") & (notices.c.key < f"{prefix}0")
        return await self._where(notices.c.community == community, within)

    async def about(self, platform: str, subject: str) -> list[Notice]:
        showing = select(*notice_subjects.c["community", "key"]).filter_by(subject=subject)
        return await self._where(
            tuple_(notices.c.community, notices.c.key).in_(showing),
            on_platform(notices, platform),
        )

    async def live_keys(self, community: str) -> list[str]:
        query = select(notices.c.key).filter_by(community=community, is_live=True)
        return [row.key for row in await self._db.read(query)]

    async def keys_of(self, place: Place, message: str) -> list[str]:
        query = select(notices.c.key).filter_by(community=place.community, message=message)
        return [row.key for row in await self._db.read(query.where(notices.c.kind != "TakenDown"))]

    async def pending(self, platform: str) -> list[Notice]:
        ours = on_platform(notices, platform)
        return await self._where(notices.c.is_pending == True, ours)  # noqa: E712

    async def add(self, notice: Notice, subjects: Collection[str]) -> None:
        which = {"community": notice.place.community, "key": notice.key}
        shown = [(upsert(notice_subjects), {**which, "subject": one}) for one in subjects]
        await self._db.write([notice_added(notice), *shown])

    async def revise(self, community: str, key: str, **fields: str) -> None:
        revising = update(notices).filter_by(community=community, key=key)
        await self._db.run(
            revising.values(**fields, is_pending=True, revision=notices.c.revision + 1)
        )

    async def remove_subjects(self, community: str, key: str, keep: Collection[str]) -> None:
        removing = delete(notice_subjects).filter_by(community=community, key=key)
        await self._db.erase(removing.where(notice_subjects.c.subject.not_in(list(keep))))

    async def note_delivery(self, notice: Notice) -> None:
        which = {"community": notice.place.community, "key": notice.key, "nonce": notice.nonce}
        row = update(notices).filter_by(**which)
        await self._db.run(
            row.values({name: getattr(notice, name) for name in _PROGRESS}),
            row.filter_by(revision=notice.revision).values(
                {name: getattr(notice, name) for name in _OUTCOME}
            ),
        )

    async def remove(self, community: str, key: str) -> None:
        tables = (notices, notice_subjects)
        await self._db.run(*(delete(one).filter_by(community=community, key=key) for one in tables))

    async def remove_finished(self, now: float) -> None:
        shows_someone = exists().where(
            notice_subjects.c.community == notices.c.community,
            notice_subjects.c.key == notices.c.key,
        )
        old = (notices.c.keep_until < now) & ~notices.c.is_pending
        await self._db.run(delete(notices).where(old, ~shows_someone))


class SqlJobs:
    def __init__(self, db: Access) -> None:
        self._db = db

    async def due(self, platform: str) -> list[DueJob]:
        query = select(jobs).where(on_platform(jobs, platform))
        return [DueJob(row.community, row.name, row.due_at) for row in await self._db.read(query)]

    async def save(self, community: str, name: str, due_at: float | None) -> None:
        if due_at is None:
            await self._db.run(delete(jobs).filter_by(community=community, name=name))
        else:
            row = {"community": community, "name": name, "due_at": due_at}
            await self._db.write([(upsert(jobs, "due_at"), row)])
