"""Describing a schedule in words."""

from collections.abc import Iterable

from bot.games.catalogue import GAMES
from bot.messages.text import Text, printed
from bot.ports.store import Schedule
from bot.times.recurrence import next_time, spoken_days
from bot.times.zones import spoken_zone


def title_of(schedule: Schedule) -> str:
    """Return the title of what a schedule opens, such as "Game night" or "Court"."""
    first, *rest = schedule.command.lower().split()
    if first != "play":
        return "Game night" if first == "night" else first.title()
    words = [word.removeprefix("game=") for word in rest]
    names = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (3, 2, 1))
    return next((GAMES.find(one).title for one in names if GAMES.is_named(one)), "A game")


def spoken_time(schedule: Schedule) -> str:
    return f"{spoken_days(schedule.days)} at {schedule.time}, {spoken_zone(schedule.zone)} time"


def described(schedule: Schedule) -> Text:
    where = printed(f" in {schedule.place.name}") if schedule.place.name else ""
    what = printed(schedule.command.removeprefix("play "))
    return (f"{spoken_time(schedule)}: ", what, where, " (paused)" if schedule.is_paused else "")


def is_off_its_pattern(schedule: Schedule, now: float) -> bool:
    """Return True if the next game has been moved, or one before it skipped."""
    usual = next_time(schedule.days, schedule.time, schedule.zone, min(now, schedule.next_at - 1))
    return bool(schedule.moved_from) or usual != schedule.next_at


def running(schedules: Iterable[Schedule]) -> list[Schedule]:
    return [one for one in schedules if not one.is_paused]


def next_start_key(schedule: Schedule) -> str:
    """Return the name of a schedule's next start, for the keys of the notices about it."""
    revision = f".{schedule.revision}" if schedule.revision else ""
    return f"{schedule.id}/{schedule.next_at:.0f}{revision}"
