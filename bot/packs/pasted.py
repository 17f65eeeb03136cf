"""Cards that are typed or pasted into a form."""

import re

from bot.packs.cards import Card
from bot.packs.headers import find_header
from bot.packs.importer import Imported, import_sheets
from bot.packs.layout import listed_words
from bot.packs.questions import Answers
from bot.packs.reader import tidy_cell
from bot.packs.rows import Row, Sheet
from bot.packs.sheets import sheets_of
from bot.packs.word_card import WordCard

_DASH_OR_COLON = re.compile(r"^(.{0,100}?\w[.!?]?)(?: [-–—]|:) ", re.MULTILINE)


def import_pasted(text: str, card_type: type[Card], language: str = "") -> Imported:
    """Make a pack from text with a card on each line, and = between a card's parts.

    A line of words with commas between them gives a card for each word.
    """
    columns = ["word", "meaning"] if card_type is WordCard else card_type.needed()
    sheets = sheets_of(text, is_a_list=True)
    if len(columns) > 1 and not _has_a_header(sheets, card_type):
        if not _has_a_separator(text):
            text = _DASH_OR_COLON.sub(r"\1=", text)
        with_commas = card_type is not WordCard and not _has_a_separator(text)
        (sheet,) = sheets = sheets_of(text.replace("\t", "="), "," if with_commas else "=")[:1]
        cards = (one for row in sheet.rows for one in _split_word_list(row, card_type))
        sheet.rows, sheet.has_keys = [Row(0, columns), *cards], True
    return import_sheets(sheets, [card_type], Answers(card_type.game, language=language))


def _has_a_separator(text: str) -> bool:
    return "=" in text or "\t" in text


def _has_a_header(sheets: list[Sheet], card_type: type[Card]) -> bool:
    """Return True if a sheet has a header that names two or more of the card's columns."""
    headers = filter(None, (find_header(sheet, [card_type]) for sheet in sheets))
    return any(sum(map(bool, one.columns)) > 1 and not one.is_doubtful for one in headers)


def _split_word_list(row: Row, card_type: type[Card]) -> list[Row]:
    """Split a row that lists several words into a row for each. Leave any other row whole."""
    if row.cells[2:] and "=" in row.line:  # Only the first = parts the card.
        return [Row(row.number, [tidy_cell(part) for part in row.line.split("=", 1)])]
    if card_type is not WordCard or len(row.cells) > 1:
        return [row]
    words = [word.strip() for word in re.split("[,;、，،]", row.cells[0])]
    return [Row(row.number, [word]) for word in listed_words(words)]
