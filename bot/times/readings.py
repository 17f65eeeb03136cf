"""Working out every schedule that a phrase can sensibly mean. A plain phrase has just one."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from bot.clocks import local_time, moment_of
from bot.messages.refusal import Refusal
from bot.times.clock_times import clock_times
from bot.times.dates import number_in, single_dates
from bot.times.phrase import MONTHS, Phrase
from bot.times.recurrence import EVERY_DAY, WORKDAYS, Days, day_of, next_time, starts_after
from bot.times.spoken import spoken_days, twelve_hour

MOST_READINGS = 10
_LONGEST_INTERVAL = 100
_UNITS = {"da": "DAILY", "night": "DAILY", "week": "WEEKLY", "month": "MONTHLY"}
_PLACES = (1, 2, 3, 4, -1)
_JUST_GONE = timedelta(45)
_COMPARED = 8
"""How many starts two readings must share to count as the same."""


class Reading(NamedTuple):
    days: str
    time: str
    zone: str

    @property
    def label(self) -> str:
        """The reading in a few words, for a button."""
        time, days = twelve_hour(self.time), Days.read(self.days)
        if self.time in ("00:00", "24:00"):
            time = f"midnight, as the day {'ends' if self.time == '24:00' else 'begins'}"
        elif self.time > "24:00":
            time += " the next morning"
        start = f", from {days.start.day} {days.start:%b}" if days.start else ""
        return f"{spoken_days(self.days).removeprefix('Once, on ')}, {time}{start}"


def _refusal(text: str) -> Refusal:
    return Refusal("bad_time", text)


def _muddled() -> Refusal:
    return _refusal(
        "I cannot tell which days that means. Try every other friday, or last day of the month."
    )


def _needs_a_day() -> Refusal:
    return _refusal("I need the day, as friday, mon-fri or tomorrow.")


def time_has_passed() -> Refusal:
    return _refusal("That time has passed. Give a later one.")


def _interval(phrase: Phrase) -> int:
    if not (said := phrase.said("interval")):
        return 1
    if said[1:] or number_in(said[0]) == 0:
        raise _muddled()
    if (every := number_in(said[0]) or 2) > _LONGEST_INTERVAL:
        raise _refusal(f"Games can be at most {_LONGEST_INTERVAL} days, weeks or months apart.")
    return every


def _units(phrase: Phrase) -> set[str]:
    found = {unit for one in phrase.said("unit") for word, unit in _UNITS.items() if word in one}
    is_by_the_day = phrase.said("part") and (phrase.said("every") or phrase.said("interval"))
    return found or ({"DAILY"} if is_by_the_day and not phrase.weekdays else set())


def _monthly(phrase: Phrase, nths: tuple[int, ...], every: int) -> list[Days]:
    month, weekdays = Days(unit="MONTHLY", every=every), tuple(sorted(phrase.weekdays))
    if not weekdays:
        if not nths or not all(one == -1 or 1 <= one <= 31 for one in nths):
            raise _refusal("I need the day of the month, as the 15th or the last friday.")
        return [replace(month, month_days=nths)]
    if not all(one == -1 or 1 <= one <= 5 for one in nths):
        raise _muddled()
    if phrase.said("group"):
        if weekdays != WORKDAYS or not nths:
            raise _muddled()
        return [replace(month, workday_places=nths)]
    ways = [nths] if nths else [(place,) for place in _PLACES]
    return [replace(month, weekdays=weekdays, places=places) for places in ways]


def _weekly(phrase: Phrase, every: int) -> list[Days]:
    weekdays = tuple(sorted(phrase.weekdays))
    if not weekdays:
        raise _needs_a_day()
    if every > 1 and len(weekdays) >= len(WORKDAYS) and "WEEKLY" not in _units(phrase):
        raise _muddled()  # As in "every other weekday".
    may_be_twice_a_week = len(weekdays) == 2 and any("bi" in one for one in phrase.said("interval"))
    return [
        Days(weekdays=weekdays, every=one)
        for one in ((every, 1) if may_be_twice_a_week else (every,))
    ]


def _rules(phrase: Phrase) -> list[Days]:
    """Return each repeating rule that a phrase can mean, with no start or end."""
    units, every = _units(phrase), _interval(phrase)
    nths = tuple(dict.fromkeys(number_in(one) or 0 for one in phrase.said("nth")))
    if "MONTHLY" in units:
        if "WEEKLY" in units or any("every" not in one for one in phrase.said("interval")):
            raise _muddled()
        return _monthly(phrase, nths, every)
    if nths:
        counts_weeks = len(nths) == 1 and nths[0] > 1 and bool(phrase.said("every"))
        if every > 1 or (units and not counts_weeks):
            raise _muddled()
        if units == {"DAILY"}:
            return [Days(unit="DAILY", every=nths[0]), *_monthly(phrase, nths, 1)]
        weekly = _weekly(phrase, nths[0]) if counts_weeks and (phrase.weekdays or units) else []
        return weekly + ([] if units else _monthly(phrase, nths, 1))
    if units != {"DAILY"}:
        return _weekly(phrase, every)
    if every > 1 and phrase.weekdays:
        raise _muddled()
    if every > 1:
        return [Days(unit="DAILY", every=every)]
    return [Days(weekdays=tuple(sorted(phrase.weekdays)) or EVERY_DAY)]


def _repeats(phrase: Phrase) -> bool:
    kinds = phrase.pieces.keys()
    is_once = set(phrase.said("which")) - {"only", "just"} or kinds & {"week", "later"}
    if {"week", "weeks"} & set(phrase.said("unit")) and not kinds & {"every", "interval"}:
        raise _muddled()  # As in "friday week".
    if not (kinds & {"unit", "every", "interval", "except"} or phrase.start or phrase.until):
        is_a_date = "date" in kinds or any((number_in(one) or 0) > 5 for one in phrase.said("nth"))
        return bool(phrase.weekdays) and not (is_once or is_a_date)
    if is_once:
        raise _refusal(
            "That says both once and again and again. To begin later, say starting and a date."
        )
    return True


def _bounds(clause: Phrase | None, today: date) -> list[date | None]:
    """Return each day that "starting" or "until" can mean."""
    if clause is None:
        return [None]
    if clause.said("week") and not clause.weekdays:
        clause = replace(clause, weekdays={0})
    ways = single_dates(clause, today)
    if any(len(dates) != 1 for dates in ways):
        raise _refusal("Give one date after starting or until, such as 5 March.")
    return [dates[0] for dates in ways]


def _starts(clause: Phrase | None, today: date) -> list[date | None]:
    """Return each day that "starting" can mean. A date that has just gone is not next year's."""
    is_a_calendar_date = clause and any(
        month in one for one in clause.said("date") for month in (*MONTHS, "/")
    )
    return _bounds(clause, today - _JUST_GONE if is_a_calendar_date else today)


def _days(phrase: Phrase, today: date) -> list[Days]:
    if not _repeats(phrase):
        if not (phrase.weekdays or phrase.said("date") or phrase.said("nth")):
            if phrase.said("which") == ["this"] and phrase.said("part"):
                return [Days(dates=(today,))]
            raise _needs_a_day()
        once = [Days(dates=dates) for dates in single_dates(phrase, today)]
        may_be_monthly = phrase.pieces.keys() & {"nth", "date", "day", "which"} == {"nth"}
        return once + (_rules(phrase) if may_be_monthly else [])
    if phrase.said("date"):
        if phrase.start or not (_units(phrase) or phrase.weekdays or phrase.said("interval")):
            raise _muddled()
        phrase = replace(phrase, start=Phrase(pieces={"date": phrase.said("date")}))
    found = []
    for start in _starts(phrase.start, today):
        for rule in _rules(_with_day_of(start, phrase)):
            found += [replace(rule, start=start, until=end) for end in _bounds(phrase.until, today)]
    return found


def _with_day_of(start: date | None, phrase: Phrase) -> Phrase:
    """Take the day from the start, in a phrase such as "weekly from 23 January"."""
    units = _units(phrase)
    if start is None or phrase.weekdays or phrase.said("nth") or units == {"DAILY"}:
        return phrase
    if phrase.start and phrase.start.said("week") and not phrase.start.weekdays:
        return phrase
    if "MONTHLY" in units:
        return replace(phrase, pieces={**phrase.pieces, "nth": [str(start.day)]})
    return (
        replace(phrase, weekdays={start.weekday()}) if units or phrase.said("interval") else phrase
    )


def _anchored(days: Days, at: str, zone: str, now: float) -> Days:
    """Make a rule that leaves out weeks count them from its first start."""
    if days.every == 1 or (days.start and days.unit == "DAILY"):
        return days
    earliest = min(now, moment_of(days.start, "00:00", zone) - 1) if days.start else now
    first = next_time(str(replace(days, every=1)), at, zone, earliest)
    return replace(days, start=day_of(first, at, zone)) if first else days


def _this_week_or_next(phrase: Phrase, days: Days, at: str, zone: str, now: float) -> Days:
    """Move "this Thursday" on a week, if today is Thursday and its time has gone."""
    if phrase.pieces.keys() & {"date", "week", "nth"} or not phrase.weekdays:
        return days
    moved = (day + timedelta(7) if moment_of(day, at, zone) <= now else day for day in days.dates)
    return replace(days, dates=tuple(sorted(moved)))


def readings(phrase: Phrase, zone: str, now: float, usual: Reading | None = None) -> list[Reading]:
    """Return each different schedule that a phrase can mean, or refuse if there is none.

    `usual` gives the days or the time if the phrase leaves them out. Its days are also kept if
    the phrase only restates them, so that a fortnightly game stays in its week.
    """
    has_days = phrase.has_days or (phrase.said("every") and phrase.said("part"))
    each_days = _days(phrase, local_time(now, zone).date()) if has_days or not usual else []
    if not (times := clock_times(phrase)):
        if not usual or phrase.said("part"):
            raise _refusal("I need the time, as 20:00, 8pm or noon.")
        times = [usual.time]
    found: dict[tuple[float, ...], Reading] = {}
    for at in times:
        ways = [
            _anchored(_this_week_or_next(phrase, days, at, zone, now), at, zone, now)
            for days in each_days
        ]
        if usual:
            kept, has_a_start = Days.read(usual.days), phrase.start or phrase.said("date")
            ways = [
                kept if one.pattern == kept.pattern and not has_a_start else one for one in ways
            ] or [kept]
        for days in ways:
            starts = tuple(islice(starts_after(str(days), at, zone, now), _COMPARED))
            if starts and (len(starts) >= len(days.dates) or not each_days):
                found.setdefault(starts, Reading(str(days), at, zone))
    if not found:
        raise time_has_passed()
    if len(found) > MOST_READINGS:
        raise _refusal(
            "That could mean too many things. Add am or pm, and write any date as 5 March."
        )
    return list(found.values())
