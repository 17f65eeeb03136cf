"""A schedule's invitation, its I'm In button, and its event in the community's calendar."""

from typing import ClassVar

from bot.commands.audience import Audience, is_open
from bot.commands.declare import ChatCommand, Request
from bot.commands.scope import Scope
from bot.coordinator.notices.content import CalendarEvent, Content
from bot.features.schedules.describing import next_start_key, running, title_of
from bot.messages.panels import Button, Deadline, Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import duration, listed, name
from bot.ports.communities import Schedule
from bot.times.recurrence import next_time

MOST_COMING = 100
_LAST_INVITATION_BEFORE = 10 * 60
_HOUR, _DAY = 3600, 24 * 3600
_KEPT_FOR = 60 * _DAY
"""The seconds for which an invitation is kept after its start.

It must outlast any outage or removal, so that it can say what became of its game.
"""


class Invitation(Content):
    is_live: ClassVar[bool] = True
    schedule: str
    start: float

    async def draw(self, scope: Scope) -> Panel | None:
        community = await scope.community()
        schedule = community.schedules.get(self.schedule)
        if schedule is None or schedule.next_at != self.start:
            return None  # Whatever changed the schedule has replaced this with an outcome.
        names = (await scope.store.club.coming(schedule.id)).values()
        coming = [name(community.blocked.masked_name(one)) for one in names]
        line = f"rsvp in {schedule.id} {self.start:.0f}"
        return Panel(
            f"🎉 {title_of(schedule)} is coming up",
            f"Press I'm In, and I will mention you here {duration(schedule.remind_before)} before.",
            fields=[Item(f"Coming ({len(coming)})", listed(coming, most=25))] if coming else [],
            deadline=Deadline("It starts", self.start, distant=True),
            buttons=[command_button("I'm In", line, primary=True)],
            tone=Tone.PLAY,
        )


class Outcome(Content):
    """The sentence that replaces an invitation once its game is opened, missed or cancelled."""

    sentence: str
    is_old_news: bool = False
    """True if another message says as much, so that this one can go."""

    @property
    def is_to_be_deleted(self) -> bool:
        return self.is_old_news

    async def draw(self, scope: Scope) -> Panel:
        return Panel(text=self.sentence)

    @property
    def is_worth_posting(self) -> bool:
        return False


class CalendarEntry(Content):
    """The event for whichever game is scheduled in a channel at a time."""

    is_live: ClassVar[bool] = True
    start: float

    async def draw(self, scope: Scope) -> CalendarEvent | None:
        if scope.now >= self.start:
            return None
        here = (scope.place.channel, self.start)
        planned = [
            one
            for one in running(await scope.schedules())
            if (one.place.channel, one.next_at) == here
        ]
        if planned and await is_open(scope, scope.place.channel):  # The whole server sees an event.
            return CalendarEvent(self.start, f"Gabfest: {title_of(planned[0])}")
        return CalendarEvent(self.start, "")


def _key(schedule: Schedule) -> str:
    return f"invitation/{next_start_key(schedule)}"


def waiting_key(schedule: Schedule) -> str:
    """Return the key of the notice that says that a schedule's game is waiting for its channel."""
    return f"waiting/{next_start_key(schedule)}"


def _invitation_lead_time(schedule: Schedule) -> float:
    """Return how long before a start to invite people: a day, or less if starts are daily."""
    start, when = schedule.usual_start, (schedule.days, schedule.time, schedule.zone)
    before, after = next_time(*when, start - 1.5 * _DAY), next_time(*when, start)
    is_frequent = (before or start) < start or (after or float("inf")) < start + 1.5 * _DAY
    return 3 * _HOUR if is_frequent else _DAY


async def invite(scope: Scope, schedule: Schedule) -> None:
    """Save the invitation and the calendar's event for a schedule's next start, if they are new."""
    place, start = schedule.place, schedule.next_at
    if "pace=day" not in schedule.command.lower().split():
        await scope.notices.post(
            place,
            _key(schedule),
            Invitation(schedule=schedule.id, start=start),
            due_at=start - _invitation_lead_time(schedule),
            expires_at=start - _LAST_INVITATION_BEFORE,
            keep_until=start + _KEPT_FOR,
        )
    key = f"event/{place.channel}/{start:.0f}"
    await scope.notices.post(place, key, CalendarEntry(start=start), expires_at=start)


async def close_invitation(
    scope: Scope, schedule: Schedule, sentence: str, *, is_old_news: bool = False
) -> None:
    """Replace the invitation to a schedule's next start with a sentence about what happened."""
    for key in (_key(schedule), waiting_key(schedule)):
        await scope.notices.redraw(
            schedule.place, key, Outcome(sentence=sentence, is_old_news=is_old_news)
        )


async def _rsvp(request: Request) -> Reply:
    way, which, start = [*request.words, "", "", ""][:3]
    community, club, me = await request.community(), request.store.club, request.asker
    stale = Refusal("stale", "That game has begun, or its plans have changed. See /gab schedule.")
    schedule = community.schedules.get(which)
    if not schedule or (way == "in" and (schedule.is_paused or start != f"{schedule.next_at:.0f}")):
        raise stale
    await request.require_not_banned()
    if not await Audience.asker(request).may_see(schedule.place.channel):
        raise stale
    if not request.services.opening_limit.allows(me.id, request.now):  # Each edits the invitation.
        raise Refusal("flood", "That is too many at once. Wait a minute.")
    async with request.change() as change:
        if which not in change.schedules or change.schedules[which].next_at != schedule.next_at:
            raise stale
        if way != "in":
            await club.remove_rsvps(which, me.id)
        elif len((await club.coming(which)).keys() - {me.id}) < MOST_COMING:
            await club.add_rsvp(request.place.community, which, me.id, me.name, request.now)
        else:
            text = f"{MOST_COMING} are coming, which fills a table. You can still watch."
            raise Refusal("full", text)
        await request.notices.redraw(schedule.place, _key(schedule))
    if way != "in":
        return note("You are off the list, and will not be mentioned.")
    is_late = request.now >= schedule.next_at - schedule.remind_before
    when = "as it starts" if is_late else f"{duration(schedule.remind_before)} before"
    return note(f"You're in. I will mention you {when}.", drop_out_button(which))


def drop_out_button(schedule: str) -> Button:
    return command_button("I can't make it", f"rsvp out {schedule}")


RSVP = ChatCommand(
    "rsvp",
    "Say whether you are coming to a scheduled game",
    _rsvp,
    listed=False,
    reads_its_own=True,
)
