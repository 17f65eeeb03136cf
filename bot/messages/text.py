"""Text with no markup in it. Each adapter escapes and styles it in one place."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain, count, pairwise
from typing import Literal, NamedTuple

from typing_extensions import TypeAliasType

from bot.clocks import local_time

NAME_LIMIT = 32
NO_NAME = "Someone"
MOST_LINES = 12
_MOST_MARKS = 4
_BAR = 5
"""The length of a score's bar. With a longer one, a row wraps on a phone."""
_BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")

# Control codes, lone surrogates, and the marks that would turn the text around them backwards.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")


class Source(IntEnum):
    """The kinds of people's words, in the order in which a filtered message gives them up."""

    NAME = 1
    REMARK = 2
    ENTRY = 3
    CARD = 4


@dataclass(frozen=True, slots=True)
class Typed:
    """Something that a person typed. A card counts: it may be from a community's own pack."""

    text: str
    source: Source = Source.ENTRY
    bold: tuple[tuple[int, int], ...] = ()
    """The start and end of each bold stretch, in order."""


def name(text: str) -> Typed:
    return Typed(text, Source.NAME)


def printed(text: str) -> Typed:
    """Mark text as the words on a card."""
    return Typed(text, Source.CARD)


MentionKind = Literal["channel", "person", "role", "time"]


class Mention(str):
    """A link or a time that the reader's app draws, where it can. Elsewhere it is its label."""

    kind: MentionKind
    id: str


def mention(kind: MentionKind, target: str, label: str) -> Mention:
    link = Mention(label)
    link.kind, link.id = kind, target
    return link


def moment(at: float, zone: str | None) -> Mention:
    """Show a date and time by the reader's own clock, or in `zone` where their app cannot."""
    local = local_time(at, zone)
    return mention("time", f"{at:.0f}", f"{local:%A} {local.day} {local:%B %Y at %H:%M %Z}")


class Bar(str):
    """A score's bar. Where it cannot be drawn, it is a row of blocks."""

    share: float
    """How full the bar is, from 0 to 1."""


def bar(score: int, full: int) -> Bar:
    filled = max(1, _BAR * score // full) if score > 0 else 0
    drawn = Bar("▰" * filled + "▱" * (_BAR - filled))
    drawn.share = max(0, score) / full
    return drawn


class ChatWording(str):
    """Words that make sense only on Discord or Slack, with others for any other platform."""

    elsewhere: str


def in_chat(words: str, *, elsewhere: str) -> ChatWording:
    wording = ChatWording(words)
    wording.elsewhere = elsewhere
    return wording


def outside_chat(words: str) -> str:
    """Return words as the terminal and the browser put them. A button with none is hidden."""
    return words.elsewhere if isinstance(words, ChatWording) else words


OR_BY_DM = in_chat(", or send me a DM", elsewhere="")
"""The end of a sentence such as "Press Write"."""


@dataclass(frozen=True, slots=True)
class Bold:
    text: "Text"


Text = TypeAliasType("Text", "str | Bold | Typed | tuple[Text, ...]")


class Span(NamedTuple):
    text: str
    bold: bool
    typed: bool


def spans(text: Text) -> list[Span]:
    found: list[Span] = []
    _gather(found, (text,), bold=False)
    return found


def _gather(found: list[Span], parts: tuple[Text, ...], *, bold: bool) -> None:
    for part in parts:
        if isinstance(part, str):
            if part:
                found.append(Span(part, bold, typed=False))
        elif isinstance(part, Typed):
            edges = (0, *chain.from_iterable(part.bold), len(part.text))
            for number, (start, end) in enumerate(pairwise(edges)):
                if piece := part.text[start:end]:
                    found.append(Span(_isolated(piece), bold or number % 2 == 1, typed=True))
        elif isinstance(part, Bold):
            _gather(found, (part.text,), bold=True)
        else:
            _gather(found, part, bold=bold)


def _isolated(text: str) -> str:
    """Fence in right-to-left writing, so that the score beside a name stays in its place."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def plain(text: Text) -> str:
    return "".join(span.text for span in spans(text))


def withheld(text: Text, up_to: Source) -> Text:
    """Leave out some of what people typed, for when a platform's filter refuses a message."""
    if isinstance(text, Typed):
        return "[…]" if text.source <= up_to else text
    if isinstance(text, Bold):
        return Bold(withheld(text.text, up_to))
    return text if isinstance(text, str) else tuple(withheld(part, up_to) for part in text)


def joined(separator: str, parts: Iterable[Text]) -> Text:
    """Join the parts that are not empty."""
    return tuple([piece for part in parts if part for piece in (separator, part)][1:])


def lines(*parts: Text) -> Text:
    return joined("\n", parts)


def paragraphs(*parts: Text) -> Text:
    return joined("\n\n", parts)


def bullets(*parts: Text) -> Text:
    """Make a list whose lines stay apart when a narrow screen wraps them."""
    return lines(*(("• ", part) for part in parts if part))


def listed(parts: Sequence[Text], *, most: int = 12, last: str = "and") -> Text:
    """Write a list as it is said: "Ann, Bob and Cy", or "Ann, Bob and 7 more"."""
    if len(parts) > most:
        parts = [*parts[: most - 1], f"{len(parts) - most + 1} more"]
    if len(parts) < 2:
        return tuple(parts)
    return (joined(", ", parts[:-1]), f" {last} ", parts[-1])


def and_more(left_out: int) -> str:
    """Write the last row of a list that was cut short, or "" if nothing was left out."""
    return f"…and {left_out} more" if left_out else ""


def quoted(text: str, limit: int | None = None) -> Text:
    return ("“", Typed(shortened(text, limit) if limit else text, Source.REMARK), "”")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    whole = round(seconds)
    for unit, size in (("hour", 3600), ("minute", 60)):
        if whole >= size and whole % size == 0:
            return counted(whole // size, unit)
    return counted(whole, "second")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _few_marks(text: str) -> str:
    """Limit the accents on one letter. A pile of them covers other lines, and is slow to handle."""
    kept, marks = [], 0
    for sign in text:
        kind = unicodedata.category(sign)
        marks = marks + 1 if kind[0] == "M" else marks if kind == "Cf" else 0
        if marks <= _MOST_MARKS or kind[0] != "M":
            kept.append(sign)
    return "".join(kept)


def tidy(text: str) -> str:
    """Remove from what a player typed the parts that cannot be shown or would flood a channel."""
    if text.isascii() and text.isprintable():
        return text.strip()
    printable = unicodedata.normalize("NFC", _few_marks(_UNPRINTABLE.sub("", text)))
    rows = [row.strip() for row in printable.splitlines() if row.strip()]
    return "\n".join([*rows[: MOST_LINES - 1], " ".join(rows[MOST_LINES - 1 :])]).strip()


@lru_cache(maxsize=1024)
def _as_seen(typed: str) -> str:
    """Reduce a name to what tells it apart on screen, without case, accents or spaces."""
    signs = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(sign for sign in signs if unicodedata.category(sign)[0] not in "CMZ")


def tidy_name(typed: str) -> str:
    tidied = shortened(" ".join(_BLANK_LETTERS.sub(" ", tidy(typed)).split()), NAME_LIMIT)
    return tidied if _as_seen(tidied) else NO_NAME


def told_apart(wanted: str, others: Iterable[str]) -> str:
    """Return the name, with a number added if it would look like one of the others."""
    taken = set(map(_as_seen, others))
    tries = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
    return next(one for one in tries if _as_seen(one) not in taken)
