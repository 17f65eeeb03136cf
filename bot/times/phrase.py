"""Splitting a typed phrase into its days, its time, its zone and what to play.

Every word must be one of those. `readings` then works out what the days and the time can mean.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.messages.refusal import Refusal
from bot.messages.text import quoted
from bot.times.recurrence import DAYS, EVERY_DAY, WORKDAYS
from bot.times.zones import meanings, nearest_zone

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1, "final": -1}
_GROUPS = {
    "weekday": WORKDAYS, "workday": WORKDAYS, "workingday": WORKDAYS, "businessday": WORKDAYS,
    "weeknight": WORKDAYS, "m-f": WORKDAYS, "weekend": (5, 6), "mwf": (0, 2, 4),
}  # fmt: skip
_LONGEST_ZONE = 5
"""The most words that a time zone's name can have."""

_DAY = r"(?:mon|tues?|weds?|wednes|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?(?:['’]?s)?\b\.?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b\.?"
)
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)})"
_HOUR = rf"(?:\d\d?|{'|'.join(NUMBERS)})"
_HALF = r"\ ?[ap](?:\.?\ ?m\b\.?|\b)"
_NTH = r"\d\d?(?:st|nd|rd|th)"
_MONTH_DAY = rf"(?:{_NTH}|\d\d?(?![\d:.]\d|{_HALF}))"
_YEAR = r"(?:,?\ ?20[2-9]\d\b)?"
_PIECE = re.compile(
    rf"""(?:
     (?P<later>(?:in\ )?(?:{_NUMBER}|a)\ weeks?\ (?:from|on)(?=\ (?:{_DAY}|today|tomorrow)))
    |(?P<date>\d{{4}}-\d\d?-\d\d?|\d\d?/\d\d?(?:/(?:20)?\d\d)?|\d\d?[.-]\d\d?[.-]20\d\d
        |{_MONTH}\ (?:the\ )?{_MONTH_DAY}{_YEAR}|{_MONTH_DAY}\ (?:of\ )?{_MONTH}{_YEAR}
        |today|tonight|tonite|(?:day\ after\ )?tomorrow|tmrw|in\ (?:{_NUMBER}|a)\ (?:day|week)s?)
    |(?P<range>{_DAY}\ ?(?:[-–]|to\ |through\ |thru\ )\ ?{_DAY})
    |(?P<day>{_DAY})
    |(?P<group>(?:week|work|working|business)\ ?days?|weekends?|weeknights?|m-f|mwf)
    |(?P<interval>every\ (?:other|{_NUMBER}(?=\ (?:day|week|month)))|alternat(?:e|ing)
        |fortnight(?:ly)?|bi-?weekly)
    |(?P<week>(?:this|next)\ week)
    |(?P<nth>{_NTH}|{"|".join(PLACES)})
    |(?P<unit>(?:once\ a\ )?(?:days?|weeks?|months?)|daily|everyday|nightly|weekly|monthly)
    |(?P<every>every|each)
    |(?P<which>this\ coming|this|coming|next|once|just|only)
    |(?P<start>(?:start(?:ing|s)?|beginning)(?:\ from)?|from)|(?P<until>until|till|ending)
    |(?P<except>except(?:\ for)?|but(?:\ not)?)
    |(?P<time>(?:12\ ?)?(?:noon|midday|midnight)
        |(?:(?:half|quarter)\ past\ |quarter\ to\ |[-–]\ ?|to\ )?
         (?:{_HOUR}(?:[:.h]?\d\d(?::00)?)?)(?:{_HALF}|\ ?(?:hrs|h)\b|\ ?o['’]?clock)?)
    |(?P<part>morning|afternoon|evening|(?:at\ )?night)s?
    |add|on|at|in|and|of|the|a|[@&+]
    )(?![\w:'’])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_BETWEEN = re.compile(r"[\s,/&;.]*")
_WORD = re.compile(r"[^\s,]+")

GameAt = Callable[[str], int]
"""A function that says how many characters at the start of a text name a game, or else 0."""


@dataclass(slots=True)
class Phrase:
    """The pieces of a phrase, in lower case, by their kind."""

    weekdays: set[int] = field(default_factory=set)
    pieces: dict[str, list[str]] = field(default_factory=dict)
    """The other pieces. Those that follow "starting" or "until" are kept apart."""
    start: "Phrase | None" = None
    until: "Phrase | None" = None
    zone: str = ""
    game: list[str] = field(default_factory=list)

    def said(self, kind: str) -> list[str]:
        return self.pieces.get(kind, [])

    def note(self, kind: str, typed: str) -> None:
        self.pieces.setdefault(kind, []).append(typed)
        if kind in ("day", "range", "group"):
            self.weekdays |= _weekdays_in(kind, typed)

    @property
    def has_days(self) -> bool:
        return bool(self.start or self.pieces.keys() - {"time", "part", "every"})


def _weekdays_in(kind: str, typed: str) -> set[int]:
    if kind == "group":
        return set(_GROUPS[typed.replace(" ", "").removesuffix("s")])
    names = re.findall(_DAY, typed)
    first, last = ([day[:3] for day in DAYS].index(name[:3]) for name in (names[0], names[-1]))
    return {(first + on) % 7 for on in range((last - first) % 7 + 1)}


def _zone_at(text: str) -> str:
    """Return the longest name of a time zone that a text starts with, or else ""."""
    ends = [word.end() for word, _ in zip(_WORD.finditer(text), range(_LONGEST_ZONE), strict=False)]
    return next((text[:end] for end in reversed(ends) if meanings(text[:end])), "")


class _Reader:
    def __init__(self, game_at: GameAt) -> None:
        self.phrase, self._game_at = Phrase(), game_at
        self._clause = ""
        """The word that governs the days that come next: "start", "until", "except" or none."""
        self._is_in_game = False

    def read(self, text: str) -> int:
        """Take in the piece that a text starts with, and return its length, or 0 if it has none."""
        phrase, piece = self.phrase, _PIECE.match(text)
        zone = "" if phrase.zone else _zone_at(text)
        if length := self._game_in(text, piece):
            phrase.game.append(text[:length])
            self._is_in_game = True
            return length
        self._is_in_game = False
        if zone and (piece is None or len(zone.rstrip(".")) > piece.end()):
            phrase.zone = zone
            return len(zone)
        if piece and piece.lastgroup:
            self._note(piece.lastgroup, piece[piece.lastgroup].lower())
        return piece.end() if piece else 0

    def _game_in(self, text: str, piece: re.Match[str] | None) -> int:
        has_time = bool(self.phrase.said("time"))
        if piece and piece.lastgroup == "part" and not (has_time or self.phrase.game):
            # Before the time, "night" says when, unless it opens the phrase or a playlist follows.
            rest = text[piece.end() :].lstrip()
            if (self.phrase.pieces or self.phrase.zone) and not self._game_at(rest):
                return 0
        if piece and piece[0].isdecimal() and has_time and self._is_in_game:
            return piece.end()  # It is the number of rounds.
        if self.phrase.game and not self._is_in_game and "=" not in text.split()[0]:
            return 0
        return self._game_at(text)

    def _note(self, kind: str, typed: str) -> None:
        phrase = self.phrase
        if kind in ("start", "until", "except"):
            self._clause = kind
        elif self._clause == "except" and kind in ("day", "range", "group"):
            phrase.weekdays = (phrase.weekdays or set(EVERY_DAY)) - _weekdays_in(kind, typed)
            phrase.note("except", typed)
        elif self._clause in ("start", "until") and kind in ("date", "day", "week", "which", "nth"):
            setattr(phrase, self._clause, part := getattr(phrase, self._clause) or Phrase())
            part.note(kind, typed)
        elif self._clause == "until" and not phrase.until:
            raise Refusal(
                "bad_time", "A game ends by itself. Give only the time at which it starts."
            )
        elif self._clause == "except" and not phrase.said("except"):
            raise Refusal("bad_time", "I can leave out days of the week. For one date, use Skip.")
        else:
            self._clause = ""
            phrase.note(kind, typed)

    def finish(self) -> Phrase:
        phrase = self.phrase
        if self._clause and not (phrase.said("except") or getattr(phrase, self._clause, None)):
            raise Refusal("bad_time", "That stops short. Add the day at its end, or leave it out.")
        return phrase


def read_phrase(text: str, game_at: GameAt = lambda text: 0) -> Phrase:
    """Split a phrase into its pieces, or refuse at the first word that is none."""
    reader = _Reader(game_at)
    while text := text[_BETWEEN.match(text).end() :]:  # type: ignore[union-attr]
        if not (length := reader.read(text)):
            raise _unread(text.split()[0])
        text = text[length:]
    return reader.finish()


def _unread(word: str) -> Refusal:
    fix = "It is not a day, a time, a place or a game that I know."
    if meanings(word):
        fix = "I have a place for this already. Name just one large city, or one time zone."
    elif len(word) > 5 and (guess := nearest_zone(word, least=0.82)):
        fix = f"Did you mean {guess}?"
    return Refusal("unread", ("I could not read ", quoted(word, 40), f". {fix}"))
