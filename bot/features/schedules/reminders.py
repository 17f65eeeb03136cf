"""Reminders of scheduled games, for those who have asked."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.commands.declare import ChatCommand, Request
from bot.commands.scope import Change, Scope
from bot.coordinator.notices.content import Content
from bot.features.schedules.describing import next_start_key, title_of
from bot.features.schedules.invitations import REMIND_BEFORE, Outcome
from bot.messages.panels import Button, Deadline, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, joined, lines, mention
from bot.ports.chat import ChatError, link_to
from bot.ports.club import Reminder
from bot.ports.notices import Notice
from bot.ports.store import Schedule

MOST_NO_SHOWS = 3
SET_UP = command_button("Set Up", "setup")
_OPEN_DMS_BEFORE = 40 * 60
"""The seconds before a start at which the DM channels for its reminders are opened.

Slack opens about 25 DM channels a minute, so 500 new ones take over twenty minutes.
"""
_LAST_CALL_BEFORE = 2 * 60
"""The seconds before a start at which anyone whose DM has not arrived is mentioned instead."""
_MENTIONS_IN_A_MESSAGE = 50
_MOST_REMINDERS = 500


def stop_button(channel: str, label: str = "Stop reminding me") -> Button:
    return command_button(label, f"remind off {channel}")


class Call(Content):
    """A message in the channel that mentions people just before a game."""

    title: str
    start: float
    people: list[str]
    role: str | None = None
    has_way_out: bool = False
    """Whether some of `people` asked for reminders, and so need a button that stops them."""

    @property
    def subjects(self) -> set[str]:
        return set(self.people)

    def without(self, subject: str, why: str) -> Content:
        return self.model_copy(update={"people": [one for one in self.people if one != subject]})

    @property
    def is_worth_posting(self) -> bool:
        return bool(self.people or self.role)

    async def draw(self, scope: Scope) -> Panel:
        links = [mention("role", self.role, "@players")] if self.role else []
        for person in self.people:
            label = await scope.context.chat.name_of(person) or "you"
            links.append(mention("person", person, label))
        return Panel(
            text=lines(("⏰ ", Bold(self.title), " is about to start here."), joined(" ", links)),
            deadline=Deadline("The lobby opens", self.start),
            buttons=[stop_button(scope.place.channel)] if self.has_way_out else [],
            tone=Tone.PLAY,
            pings=tuple(f"&{one.id}" if one.kind == "role" else one.id for one in links),
        )


class ReminderDm(Content):
    title: str
    start: float
    is_the_last: bool

    async def draw(self, scope: Scope) -> Panel:
        last = "You have missed a few, so this is my last reminder unless you come."
        return Panel(
            text=lines(
                ("⏰ ", Bold(self.title), " is about to start in ", link_to(scope.place), "."),
                last if self.is_the_last else "You asked me to remind you.",
            ),
            deadline=Deadline("It starts", self.start),
            buttons=(stop_button(scope.place.channel),),
            tone=Tone.PLAY,
        )


def _next_before_a_start(community: Change, after: float, *leads: float) -> float | None:
    times = (one.next_at - lead for one in community.schedules.values() for lead in leads)
    return min((time for time in times if time > after), default=None)


def next_opening(community: Change, after: float) -> float | None:
    return _next_before_a_start(community, after, _OPEN_DMS_BEFORE)


def next_reminding(community: Change, after: float) -> float | None:
    return _next_before_a_start(community, after, REMIND_BEFORE, _LAST_CALL_BEFORE)


async def _starting_within(scope: Scope, seconds: float) -> list[Schedule]:
    return [one for one in await scope.schedules() if 0 < one.next_at - scope.now <= seconds]


async def _reminder_requests(scope: Scope, schedule: Schedule) -> list[Reminder]:
    return await scope.store.club.reminders(scope.place.community, channel=schedule.place.channel)


async def open_dms(scope: Scope) -> None:
    """Open the DM channels that the next reminders need, so that all of them can go on time."""
    chat = scope.context.chat
    for schedule in await _starting_within(scope, _OPEN_DMS_BEFORE):
        for reminder in await _reminder_requests(scope, schedule):
            if scope.now < schedule.next_at - REMIND_BEFORE and not scope.context.closing:
                await chat.wait_for_a_lull(reminder.player)
                with suppress(ChatError):  # It is tried again when the reminder is sent.
                    await chat.dm_channel(reminder.player)


async def remind(scope: Scope) -> None:
    """Save the reminders of the games that are about to start."""
    async with scope.change():
        for schedule in await _starting_within(scope, REMIND_BEFORE):
            first_call = f"call/{next_start_key(schedule)}/0"
            if not await scope.notices.get(scope.place.community, first_call):
                await _remind_everyone(scope, schedule)
            elif schedule.next_at - scope.now <= _LAST_CALL_BEFORE:
                await _call_the_unreached(scope, schedule)


async def _remind_everyone(scope: Scope, schedule: Schedule) -> None:
    """Mention those who said I'm In, and those who take no DMs. DM the rest who have asked."""
    store, place, settings = scope.store, schedule.place, await scope.settings()
    coming, asked = await store.club.coming(schedule.id), await _reminder_requests(scope, schedule)
    lapsed = {one.player for one in asked if one.no_shows >= MOST_NO_SHOWS}
    await store.club.remove_reminders(place.platform, place.channel, lapsed)
    asked = [one for one in asked if one.player not in lapsed and one.player not in coming]
    no_dms = await store.people.without_dms(place.platform, [one.player for one in asked])
    role = settings.role if settings.home == place.channel else None
    await _call(scope, schedule, "call", [*coming, *sorted(no_dms)], role, has_way_out=bool(no_dms))
    for one in asked:
        if one.player not in no_dms:
            is_the_last = one.no_shows + 1 == MOST_NO_SHOWS
            await scope.notices.post(
                place,
                f"reminder/{next_start_key(schedule)}/{one.player}",
                ReminderDm(
                    title=title_of(schedule), start=schedule.next_at, is_the_last=is_the_last
                ),
                expires_at=schedule.next_at,
                person=one.player,
            )


async def _call_the_unreached(scope: Scope, schedule: Schedule) -> None:
    key = next_start_key(schedule)
    dms = await scope.store.notices.under(scope.place.community, f"reminder/{key}")
    if await scope.notices.get(scope.place.community, f"last-call/{key}/0"):
        return
    if unreached := sorted(one.person for one in dms if not one.posted_at):
        await _call(scope, schedule, "last-call", unreached, None, has_way_out=True)


async def _call(
    scope: Scope,
    schedule: Schedule,
    kind: str,
    people: Sequence[str],
    role: str | None,
    *,
    has_way_out: bool,
) -> None:
    for first in range(0, max(len(people), 1), _MENTIONS_IN_A_MESSAGE):
        call = Call(
            title=title_of(schedule),
            start=schedule.next_at,
            people=list(people[first : first + _MENTIONS_IN_A_MESSAGE]),
            role=None if first else role,
            has_way_out=has_way_out,
        )
        key = f"{kind}/{next_start_key(schedule)}/{first}"
        await scope.notices.post(schedule.place, key, call, expires_at=schedule.next_at)


async def _sent_for(scope: Scope, schedule: Schedule) -> list[Notice]:
    """Return the calls and the DMs for a schedule's next start."""
    prefixes = (f"{kind}/{next_start_key(schedule)}" for kind in ("call", "last-call", "reminder"))
    under = scope.store.notices.under
    return [one for prefix in prefixes for one in await under(scope.place.community, prefix)]


async def withdraw_reminders(scope: Scope, schedule: Schedule, sentence: str) -> None:
    """Stop the reminders of a game that will not open, and replace those sent with a sentence."""
    for notice in await _sent_for(scope, schedule):
        await scope.notices.redraw(notice.place, notice.key, Outcome(sentence=sentence))
        await scope.store.notices.remove_subjects(scope.place.community, notice.key, keep=())


async def count_no_shows(scope: Scope, schedule: Schedule) -> None:
    """Count everyone who was reminded in time as a no-show; taking a seat resets the count."""
    reached = set()
    for notice in await _sent_for(scope, schedule):
        if 0 < notice.posted_at <= schedule.next_at:
            reached |= {notice.person, *Content.of(notice).subjects}
    missing = [one for one in await _reminder_requests(scope, schedule) if one.player in reached]
    counted = [replace(one, no_shows=one.no_shows + 1) for one in missing]
    await scope.store.club.save_reminders(scope.place.community, counted)


async def note_who_came(scope: Scope, players: Collection[str]) -> None:
    club, place = scope.store.club, scope.context.chat.channel_of(scope.place)
    if (await scope.community()).schedules:
        asked = await club.reminders(place.community, channel=place.channel)
        came = [replace(one, no_shows=0) for one in asked if one.no_shows and one.player in players]
        await club.save_reminders(place.community, came)


async def _remind(request: Request) -> Reply:
    club, me = request.store.club, request.asker.id
    place = request.context.chat.channel_of(request.place)
    way, *named = request.words or ["on"]
    if way == "off":
        await club.remove_reminders(place.platform, named[0] if named else place.channel, [me])
        return note("I will not remind you of that channel's games.")
    if not place.channel:
        raise Refusal("wrong_place", "That works in the game's channel, not in a DM.")
    if len(await club.reminders(place.community, channel=place.channel)) >= _MOST_REMINDERS:
        raise Refusal(
            "full", f"I remind {_MOST_REMINDERS} people here already. Press I'm In instead."
        )
    await club.save_reminders(place.community, [Reminder(place.channel, me)])
    promise = "I will remind you five minutes before each scheduled game in this channel."
    ours = await request.schedules()
    if starts := [one.next_at for one in ours if one.place.channel == place.channel]:
        following = Deadline("The next opens", min(starts), distant=True)
        return note(promise, stop_button(place.channel)).plus(following)
    lack = "None is scheduled yet. An organiser can change that with Set Up."
    return note(lines(promise, lack), SET_UP, stop_button(place.channel))


REMIND = ChatCommand(
    "remind",
    "Be reminded of this channel's scheduled games",
    _remind,
    listed=False,
    reads_its_own=True,
    works_anywhere=True,
)
