"""Recognises the row that names a table's columns."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.language.answers import without_asides
from bot.language.words import words_in
from bot.packs.cards import Card
from bot.packs.json_sheets import KEYS
from bot.packs.rows import Row, Sheet
from bot.packs.word_card import MOST_WORDS, WordCard

HEADER_WITHIN = 20


class Header(NamedTuple):
    card_type: type[Card]
    sheet: Sheet
    at: int
    """The header's place among the sheet's rows."""
    columns: list[str]
    """Our name for each heading, or "" for a heading that is not recognised."""

    @property
    def has_our_own_names(self) -> bool:
        """Whether each needed column has our own name, such as "word", and not one like "term"."""
        headings = map(str.lower, self.sheet.rows[self.at].cells)
        return set(self.card_type.needed()) <= set(headings)

    @property
    def is_doubtful(self) -> bool:
        """Whether this row could be cards and not a header, as in "otter, name, kettle"."""
        sheet, ours = self.sheet, sum(map(bool, self.columns))
        if sheet.has_keys or ours == len(self.columns) or not are_single_words(sheet.rows):
            return False
        starts_with_ours = self.has_our_own_names and self.columns[0]
        return sheet.is_a_list or not (starts_with_ours or 2 * ours >= len(self.columns))

    @property
    def has_sentences_for_words(self) -> bool:
        """Whether the "word" column holds sentences, as when briefs have the heading "text"."""
        if self.card_type is not WordCard or self.has_our_own_names:
            return False
        place, body = self.columns.index("word"), self.sheet.rows[self.at + 1 :]
        return not are_short([Row(row.number, [row.cell(place)]) for row in body])


@cache
def _accepted_headings(card_type: type[Card]) -> dict[str, str]:
    """Map every heading that is accepted for this kind of card to our name for its column."""
    others = {n: ours for ours, names in card_type.other_names.items() for n in names.split(",")}
    names = others | {name: name for name in card_type.columns()}
    return {f"{name}s": ours for name, ours in names.items()} | names


def columns_named(card_type: type[Card], headings: Sequence[str]) -> list[str]:
    """Return our name for each heading, or "" for a heading that is not recognised."""
    names, header = _accepted_headings(card_type), [cell.lower() for cell in headings]
    found = [names.get(cell.replace("_", " ").strip(":# "), "") for cell in header]
    cells, firsts = set(header), {ours: at for at, ours in reversed(list(enumerate(found)))}
    # A column that has our own name outranks one that is only another name for it.
    return [
        ours if cell == ours or (ours not in cells and firsts[ours] == at) else ""
        for at, (cell, ours) in enumerate(zip(header, found, strict=True))
    ]


def last_word_of(heading: str) -> str:
    """Return a heading's last word, which names the column in "Your word" or "prompts.text"."""
    return "".join(words_in(without_asides(heading))[-1:])


def are_single_words(rows: Sequence[Row]) -> bool:
    """Return True if at least four cells in five have no space, and few start with a digit."""
    cells = [cell for row in rows for cell in row.cells if cell]
    numbers = sum(cell[0].isdecimal() for cell in cells)
    return sum(" " not in cell for cell in cells) >= 0.8 * len(cells) > 8 * numbers


def _are_plain_words(rows: Sequence[Row]) -> bool:
    return bool(rows) and all("".join(row.cells).isalpha() and not row.cells[1:] for row in rows)


def are_short(rows: Sequence[Row]) -> bool:
    """Return True if most cells are short enough to be cards in Stories."""
    cells = [cell for row in rows for cell in row.cells if cell]
    short = sum(len(cell.split()) <= MOST_WORDS and not {"|", "?"} & set(cell) for cell in cells)
    return 2 * short > len(cells)


def find_header(sheet: Sheet, kinds: Sequence[type[Card]]) -> Header | None:
    """Return a sheet's header, if it has one that names every column that one of `kinds` needs."""
    for at, row in enumerate(sheet.rows[: 1 if sheet.has_keys else HEADER_WITHIN]):
        named = (Header(kind, sheet, at, columns_named(kind, row.cells)) for kind in kinds)
        found = [
            one
            for one in named
            if set(one.card_type.needed()) <= set(one.columns) and _is_a_header(one)
        ]
        if found:
            return min(
                found, key=lambda one: (not one.has_our_own_names, one.has_sentences_for_words)
            )
    return None


def _is_a_header(header: Header) -> bool:
    """Return True unless the row is plainly cards that happen to say "word" or "answer"."""
    _, sheet, at, columns = header
    if sheet.is_nested:  # Only an object of lists that all have our own names is plain.
        return sheet.rows[0].cells[0] == KEYS and all(columns[1:]) and header.has_our_own_names
    if sheet.has_keys:
        return True
    if len(columns) == 1:
        return _heads_a_list(header)
    above, body = sheet.rows[:at], sheet.rows[at + 1 :]
    has_only_titles_above = all(sum(map(bool, one.cells)) < len(columns) for one in above)
    if not body:
        return has_only_titles_above and all(columns)
    if sheet.is_a_list and are_single_words(sheet.rows):
        return has_only_titles_above and (
            all(columns) or (header.has_our_own_names and bool(columns[0]))
        )
    return has_only_titles_above or all(columns)


def _heads_a_list(header: Header) -> bool:
    """Return True if a row of one cell is a heading, and not the list's first card."""
    kind, sheet, at, _ = header
    above, row, body = sheet.rows[:at], sheet.rows[at], sheet.rows[at + 1 :]
    is_set_apart = any(one.number + 1 < row.number for one in above[-1:])
    if at > 2 or not (is_set_apart or all(" " in " ".join(one.cells) for one in above)):
        return False
    heading = row.cells[0]
    if kind is not WordCard:
        is_ours = header.has_our_own_names and not (sheet.is_a_list and _are_plain_words(body))
        return is_ours or not are_short(body)
    if is_set_apart or not (above or sheet.is_a_list):
        return True
    if heading.lower().startswith("word"):
        return not above or are_single_words(body)
    stands_out = heading.istitle() and all(one.cells[0].islower() for one in body)
    return not above and (heading.endswith(":") or (stands_out and heading.endswith("s")))
