"""Describing a schedule in words."""

from collections.abc import Iterable
from itertools import islice

from bot.clocks import local_time
from bot.games.catalogue import GAMES
from bot.messages.text import Text, bullets, lines, listed, moment, printed
from bot.ports.chat import link_to
from bot.ports.communities import Schedule
from bot.times.recurrence import Days, starts_after
from bot.times.spoken import spoken_clock, spoken_date, spoken_days
from bot.times.zones import spoken_zone

_STARTS_SHOWN = 3


def title_of(schedule: Schedule) -> str:
    """Return the title of what a schedule opens, such as "Game night" or "Court"."""
    first, *rest = schedule.command.lower().split()
    if first != "play":
        return "Game night" if first == "night" else first.title()
    words = [word.removeprefix("game=") for word in rest]
    names = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (3, 2, 1))
    return next((GAMES.find(one).title for one in names if GAMES.is_named(one)), "A game")


def spoken_time(schedule: Schedule) -> str:
    days, time = spoken_days(schedule.days), spoken_clock(schedule.time)
    return f"{days} at {time}, {spoken_zone(schedule.zone)} time"


def described(schedule: Schedule) -> Text:
    what = printed(schedule.command.removeprefix("play "))
    state = " (paused)" if schedule.is_paused else ""
    return (f"{spoken_time(schedule)}: ", what, " in ", link_to(schedule.place), state)


def next_game(schedule: Schedule) -> Text:
    if schedule.is_paused:
        return ""
    return (
        "Next: ",
        moment(schedule.next_at, schedule.zone),
        " (moved)" if schedule.moved_from else "",
    )


def games_skipped(schedule: Schedule, now: float) -> Text:
    today = local_time(now, schedule.zone).date()
    days = [spoken_date(day) for day in Days.read(schedule.days).skipped if day >= today]
    return ("No game on ", listed(days, most=4, last="or"), ".") if days else ""


def next_starts(schedule: Schedule) -> Text:
    """List a schedule's next three starts, which each reader sees in their own time."""
    if schedule.is_paused:
        return ""
    later = starts_after(
        schedule.days, schedule.time, schedule.zone, max(schedule.usual_start, schedule.next_at)
    )
    starts = [schedule.next_at, *islice(later, _STARTS_SHOWN - 1)]
    return lines("It opens on:", bullets(*(moment(one, schedule.zone) for one in starts)))


def running(schedules: Iterable[Schedule]) -> list[Schedule]:
    """Return the schedules that are not paused."""
    return [one for one in schedules if not one.is_paused]


def next_start_key(schedule: Schedule) -> str:
    """Return the name of a schedule's next start, for the keys of the notices about it."""
    revision = f".{schedule.revision}" if schedule.revision else ""
    return f"{schedule.id}/{schedule.next_at:.0f}{revision}"
