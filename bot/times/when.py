"""Parses days and times as people type them."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.messages.refusal import Refusal
from bot.times.recurrence import DAYS, PLACES, every_other, next_time

_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?\b\.?"
_DAY_GROUPS = {
    "daily": "0123456", "day": "0123456", "everyday": "0123456", "nightly": "0123456",
    "weekday": "01234", "workday": "01234", "weekend": "56",
}  # fmt: skip
_PLACES = PLACES | {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b\.?"
)
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_PIECE = re.compile(
    rf"""(?:(?P<date>\d{{4}}-\d\d-\d\d)
    |(?P<yearless>{_MONTH}\ {_NTH}|{_NTH}\ (?:of\ )?{_MONTH})
    |(?P<range>{_DAY}\ ?(?:[-–]|to\ |through\ |thru\ )\ ?{_DAY})
    |(?P<day>{_DAY})
    |(?P<several>{"|".join(_DAY_GROUPS)})s?
    |(?P<fortnightly>every\ (?:other|second|2nd|two|2)(?!.*\bmonth\b)
        |alternate|fortnightly|bi-?weekly)
    |(?P<place>{"|".join(_PLACES)})
    |(?P<soon>today|tonight|tomorrow)
    |(?P<once>this|next|once(?!\ a\b))
    |(?P<named>(?:12\ ?)?(?:noon|midday|midnight))
    |(?P<time>(?P<hour>\d{{1,2}})(?:[:.h](?P<minute>\d\d))?
        (?:\ ?(?P<half>[ap])(?:\.?\ ?m\b\.?|\b))?)
    |(?P<evening>afternoon|evening|night)s?|(?P<morning>morning)s?
    |add|every|each|on|at|in|and|of|the|once|a|weeks?|weekly|month|monthly|o'?clock|[@&]
    )(?![\w:'’])[\s,/&]*""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def _weekday(name: str) -> int:
    return next(number for number, day in enumerate(DAYS) if day.startswith(name[:3].lower()))


@dataclass(slots=True)
class When:
    weekdays: set[int] = field(default_factory=set)
    time: str = ""
    said: dict[str, str] = field(default_factory=dict)
    """The parsed words that are neither weekdays nor the time, by their group name in `_PIECE`."""
    _hour: tuple[int, int] | None = None
    """The hour and minute of a time that was typed with no am or pm and could be either."""

    def read(self, text: str) -> str:
        """Parse the days and the time at the start of `text`, and return the rest of the text."""
        while piece := _PIECE.match(text):
            kind, typed = piece.lastgroup or "", piece[0].lower().strip(" ,/&")
            if typed == "night" and (self.time or self._hour) and self.has_days:
                break  # It is what to play.
            if (kind in ("time", "named") and self.time) or (kind == "place" and kind in self.said):
                fix = "A schedule has one time, and one week of the month. Add each on its own."
                raise Refusal("bad_command", fix)
            if kind == "time" and not self._read_time(piece):
                break
            if kind == "named":
                self.time = "00:00" if "midnight" in typed else "12:00"
            elif kind == "several":
                self.weekdays |= set(map(int, _DAY_GROUPS[piece[kind].lower()]))
            elif kind in ("day", "range"):
                first, *_, last = [_weekday(day) for day in re.findall(_DAY, typed)] * 2
                self.weekdays |= {(first + on) % 7 for on in range((last - first) % 7 + 1)}
            else:
                self.said[kind] = typed
            text = text[piece.end() :]
        self._settle_the_hour()
        return text

    def _read_time(self, piece: re.Match[str]) -> bool:
        hour, minute, half = int(piece["hour"]), int(piece["minute"] or 0), piece["half"]
        if minute > 59 or hour > 23 or (half and not 1 <= hour <= 12):
            return False
        if half:
            hour = hour % 12 + 12 * (half.lower() == "p")
        elif 1 <= hour <= 12:
            self._hour = hour, minute
        if half or piece["minute"] or hour > 12:
            self.time = f"{hour:02}:{minute:02}"
        return True

    def _settle_the_hour(self) -> None:
        """Resolve an hour that has no am or pm, if a word such as "morning" or "tonight" tells."""
        late = "evening" in self.said or self.said.get("soon") == "tonight"
        if self._hour and (late or "morning" in self.said):
            self.time = f"{self._hour[0] % 12 + 12 * late:02}:{self._hour[1]:02}"

    @property
    def has_days(self) -> bool:
        return bool(self.weekdays or {"soon", "date", "yearless"} & self.said.keys())

    def days(self, zone: str, now: float) -> str:
        """Return the days in the stored format that `bot.times.recurrence` describes.

        Raise `ValueError` for a date that does not exist.
        """
        where, said = ZoneInfo(zone), self.said
        today = datetime.fromtimestamp(now, where).date()
        if "date" in said:
            return date.fromisoformat(said["date"]).isoformat()
        if typed := said.get("yearless"):
            month = next(number for number, name in enumerate(_MONTHS, 1) if name in typed)
            day = int("".join(filter(str.isdecimal, typed)))
            return date(
                today.year + ((month, day) < (today.month, today.day)), month, day
            ).isoformat()
        if "soon" in said:
            midnight_tonight = said["soon"] == "tonight" and self.time == "00:00"
            return (today + timedelta(said["soon"] == "tomorrow" or midnight_tonight)).isoformat()
        weekdays = "".join(map(str, sorted(self.weekdays)))
        if "place" in said:
            return f"{weekdays}#{_PLACES[said['place']]}"
        first = datetime.fromtimestamp(next_time(weekdays, self.time, zone, now) or now, where)
        if "fortnightly" in said:
            return every_other(weekdays, first.date())
        return first.date().isoformat() if "once" in said else weekdays
