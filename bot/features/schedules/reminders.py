"""Reminders of scheduled games, for those who have asked."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.commands.declare import ChatCommand, Request
from bot.commands.scope import Change, Scope
from bot.coordinator.notices.content import Content
from bot.features.schedules.describing import next_start_key, running, title_of
from bot.features.schedules.invitations import Outcome, drop_out_button
from bot.messages.panels import Button, Deadline, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, joined, lines, mention
from bot.ports.chat import ChatError, link_to
from bot.ports.club import Reminder
from bot.ports.communities import Schedule
from bot.ports.notices import Notice

MOST_NO_SHOWS = 3
SET_UP = command_button("Set Up", "setup")
_OPEN_DMS_BEFORE = 35 * 60
"""The seconds before a reminder at which the DM channels for it are opened.

Slack opens about 25 DM channels a minute, so 500 new ones take over twenty minutes.
"""
_LAST_CALL_BEFORE = 2 * 60
"""The seconds before a start at which anyone whose DM has not arrived is mentioned instead."""
_MENTIONS_IN_A_MESSAGE = 50
_MOST_REMINDERS = 500
_REMINDERS = ("call", "last-call", "reminder")
"""The first part of the key of each kind of reminder."""
_NEWS_LASTS = 15 * 60
"""The seconds for which a call that gives no start is worth posting."""


def stop_button(channel: str, label: str = "Stop reminding me") -> Button:
    return command_button(label, f"remind off {channel}")


class Call(Content):
    """A message in the channel that mentions people before a game, or when its plans change."""

    title: str
    start: float | None
    people: list[str]
    role: str | None = None
    has_way_out: bool = False
    """Whether some of `people` asked for reminders, and so need a button that stops them."""
    news: str = ""
    """What to say after the title, in place of the usual reminder."""
    schedule: str = ""
    """The schedule whose list `people` stay on, if they need a button that takes them off it."""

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
        news = self.news or "is about to start here."
        buttons = [stop_button(scope.place.channel)] if self.has_way_out else []
        return Panel(
            text=lines(("⏰ ", Bold(self.title), f" {news}"), joined(" ", links)),
            deadline=Deadline("The lobby opens", self.start, distant=bool(self.news))
            if self.start
            else None,
            buttons=[*buttons, drop_out_button(self.schedule)] if self.schedule else buttons,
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


def _first_after(after: float, times: Iterable[float]) -> float | None:
    return min((time for time in times if time > after), default=None)


def _reminder_time(schedule: Schedule) -> float:
    return schedule.next_at - schedule.remind_before


def next_opening(community: Change, after: float) -> float | None:
    schedules = running(community.schedules.values())
    return _first_after(after, (_reminder_time(one) - _OPEN_DMS_BEFORE for one in schedules))


def next_reminding(community: Change, after: float) -> float | None:
    schedules = running(community.schedules.values())
    last_calls = (one.next_at - _LAST_CALL_BEFORE for one in schedules)
    return _first_after(after, (*map(_reminder_time, schedules), *last_calls))


async def _to_be_reminded(scope: Scope, *, within: float = 0) -> list[Schedule]:
    """Return the schedules that have not started, and whose reminders are due or soon will be."""
    schedules = running(await scope.schedules())
    return [one for one in schedules if _reminder_time(one) - within <= scope.now < one.next_at]


async def _reminder_requests(scope: Scope, schedule: Schedule) -> list[Reminder]:
    return await scope.store.club.reminders(scope.place.community, channel=schedule.place.channel)


async def open_dms(scope: Scope) -> None:
    """Open the DM channels that the next reminders need, so that all of them can go on time."""
    chat = scope.context.chat
    for schedule in await _to_be_reminded(scope, within=_OPEN_DMS_BEFORE):
        for reminder in await _reminder_requests(scope, schedule):
            if scope.now < _reminder_time(schedule) and not scope.context.closing:
                await chat.wait_for_a_lull(reminder.player, lambda: not scope.context.closing)
                with suppress(ChatError):  # It is tried again when the reminder is sent.
                    await chat.dm_channel(reminder.player)


async def remind(scope: Scope) -> None:
    """Save the reminders of the games that are about to start."""
    async with scope.change():
        for schedule in await _to_be_reminded(scope):
            first_call = f"call/{next_start_key(schedule)}/0"
            if not await scope.notices.get(scope.place.community, first_call):
                await _remind_everyone(scope, schedule)
            elif schedule.next_at - scope.now <= _LAST_CALL_BEFORE:
                await _call_the_unreached(scope, schedule)


async def _remind_everyone(scope: Scope, schedule: Schedule) -> None:
    """Mention those who said I'm In, and those who take no DMs. DM the rest who have asked."""
    store, place = scope.store, schedule.place
    coming, asked = await store.club.coming(schedule.id), await _reminder_requests(scope, schedule)
    lapsed = {one.player for one in asked if one.no_shows >= MOST_NO_SHOWS}
    await store.club.remove_reminders(place.platform, place.channel, lapsed)
    asked = [one for one in asked if one.player not in lapsed and one.player not in coming]
    no_dms = await store.people.without_dms(place.platform, [one.player for one in asked])
    call = _call_to([*coming, *sorted(no_dms)], schedule)
    call.role, call.has_way_out = await _role_for(scope, schedule), bool(no_dms)
    await _post(scope, schedule, "call", call)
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
        call = _call_to(unreached, schedule)
        call.has_way_out = True
        await _post(scope, schedule, "last-call", call)


async def _role_for(scope: Scope, schedule: Schedule) -> str | None:
    settings = await scope.settings()
    return settings.role if settings.home == schedule.place.channel else None


def _call_to(people: Iterable[str], schedule: Schedule, news: str = "") -> Call:
    return Call(title=title_of(schedule), start=schedule.next_at, people=list(people), news=news)


async def _post(scope: Scope, schedule: Schedule, kind: str, call: Call) -> None:
    """Save a call, in as many messages as its mentions need."""
    for first in range(0, max(len(call.people), 1), _MENTIONS_IN_A_MESSAGE):
        people, role = (
            call.people[first : first + _MENTIONS_IN_A_MESSAGE],
            None if first else call.role,
        )
        await scope.notices.post(
            schedule.place,
            f"{kind}/{next_start_key(schedule)}/{first}",
            call.model_copy(update={"people": people, "role": role}),
            expires_at=call.start or scope.now + _NEWS_LASTS,
        )


async def _sent_for(
    scope: Scope, schedule: Schedule, kinds: Sequence[str] = _REMINDERS
) -> list[Notice]:
    """Return the calls and the DMs for a schedule's next start."""
    prefixes = (f"{kind}/{next_start_key(schedule)}" for kind in kinds)
    under = scope.store.notices.under
    return [one for prefix in prefixes for one in await under(scope.place.community, prefix)]


async def _reminded_in_time(scope: Scope, schedule: Schedule) -> set[str]:
    reached = set()
    for notice in await _sent_for(scope, schedule):
        if 0 < notice.posted_at <= schedule.next_at:
            reached |= {notice.person, *Content.of(notice).subjects}
    return reached - {""}


async def tell_of_a_change(scope: Scope, old: Schedule, new: Schedule | None, news: str) -> None:
    """Mention those who were coming to a game, or were reminded of it, with what has changed.

    `new` is None if the schedule has been deleted.
    """
    coming = await scope.store.club.coming(old.id)
    if people := [*coming, *sorted(await _reminded_in_time(scope, old) - coming.keys())]:
        call = _call_to(people, new or old, news)
        call.start = new.next_at if new and not new.is_paused else None
        if new and coming:
            call.schedule, call.news = (
                new.id,
                f"{news} If you pressed I'm In, you are still on the list.",
            )
        await _post(scope, new or old, "changed" if new else "cancelled", call)


async def call_as_it_opens(scope: Scope, schedule: Schedule) -> None:
    """Mention whoever no reminder has reached, or everyone if the game has opened late."""
    is_late = scope.now > schedule.next_at + _LAST_CALL_BEFORE
    people = list(await scope.store.club.coming(schedule.id))
    is_unannounced = not await _sent_for(scope, schedule, ["call"])
    requests = await _reminder_requests(scope, schedule) if is_unannounced else []
    asked = [one.player for one in requests if one.no_shows < MOST_NO_SHOWS]
    if not is_late:
        people = sorted(set(people) - await _reminded_in_time(scope, schedule))
    call = _call_to(dict.fromkeys([*people, *asked]), schedule, "is open here now. Press Join.")
    call.start, call.has_way_out = None, bool(asked)
    call.role = await _role_for(scope, schedule) if is_late or is_unannounced else None
    if call.is_worth_posting:
        await _post(scope, schedule, "opened", call)


async def tell_displaced(scope: Scope, schedule: Schedule, people: Sequence[str]) -> None:
    """Tell the people in a lobby that a scheduled game is taking its place."""
    call = _call_to(
        people, schedule, "is scheduled for now, so it takes the place of your lobby. Join it!"
    )
    call.start = None
    await _post(scope, schedule, "displaced", call)


async def withdraw_reminders(scope: Scope, schedule: Schedule, sentence: str) -> None:
    """Stop the reminders of a start that is off, and replace those sent with a sentence."""
    for notice in await _sent_for(scope, schedule, (*_REMINDERS, "changed")):
        outcome = Outcome(sentence=sentence, is_old_news=notice.key.startswith("changed"))
        await scope.notices.redraw(notice.place, notice.key, outcome)
        await scope.store.notices.remove_subjects(scope.place.community, notice.key, keep=())


async def count_no_shows(scope: Scope, schedule: Schedule) -> None:
    """Count everyone who was reminded in time as a no-show; taking a seat resets the count."""
    reached = await _reminded_in_time(scope, schedule)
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
    await request.require_not_banned()
    if not place.channel:
        raise Refusal("wrong_place", "That works in the game's channel, not in a DM.")
    reminded = await club.reminders(place.community, channel=place.channel)
    if sum(one.player != me for one in reminded) >= _MOST_REMINDERS:
        raise Refusal(
            "full", f"I remind {_MOST_REMINDERS} people here already. Press I'm In instead."
        )
    await club.save_reminders(place.community, [Reminder(place.channel, me)])
    promise = "I will remind you shortly before each scheduled game in this channel."
    ours = running(await request.schedules())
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
