"""The ways of saying a number that is typed in digits or as a Roman numeral."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
_NUMBER = re.compile(r"(\d{1,12})(st|nd|rd|th|s)?|(\d{1,2}):(\d\d)|(\d{1,9})\.(\d{1,9})", re.ASCII)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (number // 10) + _ROMAN_UNITS[number % 10]: number for number in range(2, 30)}


def _cardinal(number: int, joint: str = "") -> str:
    """Spell a number in words. `joint` is the "and" of "one hundred and five", if wanted."""
    for size, name in _SCALES:
        if number >= size:
            rest = number % size
            link = joint if rest < 100 else ""
            tail = f" {link} {_cardinal(rest, joint)}" if rest else ""
            return f"{_cardinal(number // size, joint)} {name}{tail}"
    if number < 20:
        return _UNITS[number]
    tens, units = _TENS[number // 10 - 2], number % 10
    return f"{tens} {_UNITS[units]}" if units else tens


def _ordinal(cardinal: str) -> str:
    *first, last = cardinal.split()
    return " ".join([*first, _ORDINALS.get(last) or re.sub("y$", "ie", last) + "th"])


def _as_year_or_time(high: int, low: int, when_round: str) -> str:
    """Spell two numbers as a year or a time is said, ending in `when_round` if `low` is 0."""
    if not low:
        return f"{_cardinal(high)} {when_round}"
    gap = " oh " if low < 10 else " "
    return _cardinal(high) + gap + _cardinal(low)


def _digit_by_digit(digits: str, zero: str = "zero") -> str:
    return " ".join(_UNITS[int(digit)] if digit != "0" else zero for digit in digits)


def said(typed: str) -> list[str]:
    """Return the ways to say a typed number, commonest first, or [] if it is no number."""
    if typed in ROMAN:
        return [cardinal := _cardinal(ROMAN[typed]), f"the {_ordinal(cardinal)}"]
    if not (found := _NUMBER.fullmatch(typed.replace(",", ""))):
        return []
    digits, ending, hour, minute, whole, fraction = found.groups()
    if hour:
        return [
            _as_year_or_time(int(hour), int(minute), when_round) for when_round in ("oclock", "")
        ]
    if whole:
        return [
            f"{_cardinal(int(whole))} point {_digit_by_digit(fraction, o)}" for o in ("zero", "oh")
        ]
    number = int(digits)
    ways = [_cardinal(number), _cardinal(number, "and")]
    ways += [f"a{way[3:]}" for way in ways if way.startswith("one ")]
    ways += [_as_year_or_time(*divmod(number, 100), "hundred")] if 100 < number < 10_000 else []
    if ending == "s":
        return [re.sub("y$", "ie", way) + "s" for way in ways]
    if ending:
        return list(map(_ordinal, ways))
    return [*ways, _digit_by_digit(digits), _digit_by_digit(digits, "oh")]
