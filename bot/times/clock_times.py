"""Working out which times of day a phrase can mean."""

import re

from bot.messages.refusal import Refusal
from bot.messages.text import listed, quoted
from bot.times.phrase import NUMBERS, Phrase

_TIME = re.compile(
    r"(?:(?P<fraction>half past|quarter past|quarter to) )?"
    r"(?P<hour>\d\d??(?=(?:\d\d)?(?!\d))|[a-z]+?\b)"
    r"(?:[:.h]?(?P<minute>\d\d)(?::00)?)? ?(?P<half>[ap])?"
)
_FRACTIONS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_NAMED = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
_HOURS = {
    "morning": range(12),
    "afternoon": range(12, 20),
    "evening": range(15, 25),
    "night": range(16, 28),
}
"""The hours that each part of the day can hold. From 24 on, they are in the next morning."""


def _parts_of_the_day(phrase: Phrase) -> list[str]:
    words = " ".join(
        (*phrase.said("part"), *phrase.said("date"), *phrase.said("unit"), *phrase.said("group"))
    )
    return [part for part in _HOURS if part in words.replace("nite", "night")]


def _minutes(typed: str) -> list[int]:
    """Return each number of minutes after midnight that a typed time can mean by itself."""
    spelled = re.sub("|".join(NUMBERS[::-1]), lambda word: str(NUMBERS.index(word[0]) + 1), typed)
    found = _TIME.match(next((time for name, time in _NAMED.items() if name in typed), spelled))
    assert found is not None
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    is_muddled = (half and hour > 12 and half == "a") or (found["fraction"] and minute)
    if minute > 59 or hour > 24 or (hour == 24 and minute) or is_muddled:
        raise Refusal("bad_time", ("There is no such time as ", quoted(typed, 30), "."))
    hours = [hour] if hour > 12 or hour == 0 else [hour % 12, hour % 12 + 12]
    if half and hours[1:]:
        hours = [hours[half == "p"]]
    minute += _FRACTIONS.get(found["fraction"], 0)
    return [(60 * one + minute) % (24 * 60) if one < 24 else 60 * one for one in hours]


def clock_times(phrase: Phrase) -> list[str]:
    """Return each time that a phrase can mean, such as "04:30" and "16:30". It may have none."""
    if not (said := phrase.said("time")):
        return []
    if said[1:] or said[0].startswith(("-", "–", "to ")):
        times = listed([quoted(one, 30) for one in said], most=3)
        fix = ". Give only the time at which the game starts. Add each on its own if there are two."
        raise Refusal("bad_time", ("I could not make one time out of ", times, fix))
    typed, parts = said[0], _parts_of_the_day(phrase)
    minutes = _minutes(typed)
    if parts:
        later = (one + days * 24 * 60 for one in minutes for days in (0, 1))
        minutes = [one for one in later if all(one // 60 in _HOURS[part] for part in parts)]
        if not minutes:
            raise Refusal(
                "bad_time", (quoted(typed, 30), f" is not in the {parts[-1]}. Say which you mean.")
            )
    elif "midnight" in typed or (minutes == [0] and typed.startswith(("12", "twelve"))):
        minutes = [0, 24 * 60]
    elif minutes[1:] and typed.startswith("0"):
        minutes = minutes[:1]
    elif minutes[1:] and typed.startswith("12"):
        minutes = minutes[1:]
    return [f"{one // 60:02}:{one % 60:02}" for one in minutes]
