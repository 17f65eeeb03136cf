"""Working out which single dates a phrase can mean."""

import re
from contextlib import suppress
from datetime import date, timedelta
from itertools import product

from bot.messages.refusal import Refusal
from bot.messages.text import quoted
from bot.times.phrase import MONTHS, NUMBERS, PLACES, Phrase
from bot.times.spoken import spoken_date

Dates = tuple[date, ...]

MOST_DATES = 7
_SOON = {"today": 0, "tonight": 0, "tonite": 0, "tomorrow": 1, "tmrw": 1, "day after tomorrow": 2}
_WEEK = timedelta(7)


def number_in(typed: str) -> int | None:
    """Return the number in a piece such as "every three", "3rd" or "last"."""
    for word in re.findall(r"\d+|[a-z]+", typed):
        if word.isdecimal() or word in NUMBERS or word in PLACES:
            return int(word) if word.isdecimal() else PLACES.get(word) or NUMBERS.index(word) + 1
    return None


def _real_dates(year: int | None, month: int, day: int, today: date) -> list[date]:
    """Return the date in a list, which is empty if there is none. The year may be left out."""
    for one in (year,) if year else range(today.year, today.year + 5):
        with suppress(ValueError):
            if (found := date(one, month, day)) >= today or year:
                return [found]
    return []


def _meanings(typed: str, today: date) -> list[date]:
    if typed in _SOON:
        return [today + timedelta(_SOON[typed])]
    if typed.startswith("in "):
        return [today + (number_in(typed) or 1) * (_WEEK if "week" in typed else timedelta(1))]
    numbers = [int(one) for one in re.findall(r"\d+", typed)]
    if month := next((number for number, name in enumerate(MONTHS, 1) if name in typed), 0):
        ways = [(month, numbers[0])]
        year = numbers[1] if numbers[1:] else None
    elif numbers[0] > 31:
        year, ways = numbers[0], [(numbers[1], numbers[2])]
    else:  # Some countries put the month first, and some the day.
        ways = list(dict.fromkeys([(numbers[0], numbers[1]), (numbers[1], numbers[0])]))
        year = 2000 + numbers[2] % 100 if numbers[2:] else None
    if found := [one for way in ways for one in _real_dates(year, *way, today)]:
        return sorted(found)
    raise Refusal("bad_time", ("There is no such date as ", quoted(typed, 30), "."))


def _in_week(phrase: Phrase, today: date, weeks_on: int) -> list[Dates]:
    """Return the phrase's weekdays in this week or next. A week starts on Monday, or on Sunday."""
    found = []
    for first_weekday in (0, 6):
        first = today - timedelta((today.weekday() - first_weekday) % 7) + weeks_on * _WEEK
        week = (first + timedelta(on) for on in range(7))
        found.append(tuple(day for day in week if day.weekday() in phrase.weekdays))
    return found if 6 in (today.weekday(), *phrase.weekdays) else found[:1]


def _next_of_each(weekdays: set[int], first: date) -> Dates:
    return tuple(day for on in range(7) if (day := first + timedelta(on)).weekday() in weekdays)


def _with_their_weekdays(phrase: Phrase, ways: list[Dates]) -> list[Dates]:
    """Keep the dates that fall on the weekdays typed beside them, as in "Friday 23 January"."""
    agreeing = [one for one in ways if {day.weekday() for day in one} == phrase.weekdays]
    if phrase.weekdays and not agreeing:
        fix = (
            "which is not the day of the week that you gave. Give just one, or add each on its own."
        )
        raise Refusal("bad_time", f"That date is {spoken_date(ways[0][0])}, {fix}")
    return agreeing or ways


def single_dates(phrase: Phrase, today: date) -> list[Dates]:
    """Return each set of dates that a phrase with no repetition can mean."""
    later = sum(number_in(one) or 1 for one in phrase.said("later")) * _WEEK
    return [tuple(day + later for day in dates) for dates in _dates_named(phrase, today)]


def _dates_named(phrase: Phrase, today: date) -> list[Dates]:
    typed, nths, week = phrase.said("date"), phrase.said("nth"), phrase.said("week")
    if len(typed) + len(nths) > MOST_DATES or (week and (typed or nths or week[1:])):
        raise Refusal("bad_time", "That is too many dates at once. Add each on its own.")
    if typed or nths:
        each = [_meanings(one, today) for one in typed]
        each += [_next_month_day(number_in(one) or 0, today) for one in nths]
        ways = [tuple(sorted(set(way))) for way in product(*each)]
        if len(ways) > 2:
            raise Refusal("bad_time", "Write those dates with their months' names, as in 3 April.")
        return _with_their_weekdays(phrase, ways)
    if week:
        return _in_week(phrase, today, week[0].startswith("next"))
    if "next" in phrase.said("which"):
        soonest = _next_of_each(phrase.weekdays, today + timedelta(1))
        return [soonest, tuple(day + _WEEK for day in soonest)]
    return [_next_of_each(phrase.weekdays, today)]


def _next_month_day(day: int, today: date) -> list[date]:
    ahead = (today + timedelta(on) for on in range(63))
    if found := [one for one in ahead if one.day == day][:1]:
        return found
    raise Refusal("bad_time", "There is no such day of the month. Give a date, such as 5 March.")
