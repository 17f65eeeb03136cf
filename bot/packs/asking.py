"""The questions that are asked when an imported file can be read in more than one way."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from bot.messages.text import shortened
from bot.packs.cards import Card
from bot.packs.headers import Header, are_short, are_single_words, columns_named, last_word_of
from bot.packs.json_sheets import KEYS
from bot.packs.questions import EVERY_CELL, WHOLE_ROW, Answers, Option, UnclearError
from bot.packs.reader import CardTypes
from bot.packs.rows import Sheet, usual_width
from bot.packs.word_card import WordCard

_ROWS_SHOWN, _MOST_COLUMNS = 3, 20


def quoted(text: str) -> str:
    return f"“{shortened(text, 40)}”"


def _examples(sheet: Sheet, place: int) -> str:
    cells = filter(None, (row.cell(place) for row in sheet.rows[sheet.has_keys :]))
    return " · ".join(shortened(cell, 30) for cell in islice(cells, _ROWS_SHOWN))


def _first_rows(sheet: Sheet) -> list[str]:
    """Show a table by its first rows, and nested JSON by the first values under each key."""
    if sheet.is_nested:
        keys = enumerate(sheet.rows[0].cells[:_MOST_COLUMNS])
        return [f"{shortened(key, 30)}: {_examples(sheet, place)}" for place, key in keys]
    rows = sheet.rows[: _ROWS_SHOWN + sheet.has_keys]
    return [shortened(" | ".join(shortened(one, 40) for one in row.cells), 160) for row in rows]


def which_game(
    sheet: Sheet, card_types: CardTypes, answers: Answers, header: Header | None
) -> UnclearError:
    games = dict.fromkeys(kind.game for kind in card_types)
    options = [Option(one.title(), replace(answers, game=one), f"--game {one}") for one in games]
    usual = _likeliest_answers(sheet, card_types, header)
    return UnclearError("Which game is it for?", _first_rows(sheet), options, usual)


def _likeliest_answers(
    sheet: Sheet, card_types: CardTypes, header: Header | None
) -> Answers | None:
    """Return the likeliest way to read a table or nested JSON, if there is one."""
    if header:
        if sum(map(bool, header.columns)) > 1 or len(header.columns) < 5:
            named = {ours: str(at) for at, ours in enumerate(header.columns, 1) if ours}
            return Answers(header.card_type.game, named, has_header=True)
    else:
        for row in sheet.rows[: 1 if sheet.has_keys else _ROWS_SHOWN]:
            for kind in sorted(card_types, key=lambda kind: -len(kind.needed())):
                ours = columns_named(kind, [last_word_of(cell) for cell in row.cells])
                theirs = (cell.partition(".")[2] or cell for cell in row.cells)
                named = {name: cell for name, cell in zip(ours, theirs, strict=True) if name}
                if set(kind.needed()) <= named.keys() and (sheet.has_keys or len(named) > 1):
                    return Answers(kind.game, named, has_header=True)
    if sheet.is_nested:
        is_words = are_short(sheet.rows[1:]) and not any("." in key for key in sheet.rows[0].cells)
    else:
        cells = Counter(cell for row in sheet.rows for cell in row.cells)
        is_a_grid = usual_width(sheet.rows) > 2 and are_single_words(sheet.rows)
        is_words = is_a_grid and 2 * max(cells.values()) <= max(2, len(sheet.rows))
    return Answers(WordCard.game, {"word": EVERY_CELL}) if is_words else None


def _columns(sheet: Sheet, taken: Collection[int]) -> Iterator[tuple[str, str]]:
    """Yield a label for each column that is still free, with the way to name that column."""
    first = sheet.rows[0].cells
    for place in range(min(_MOST_COLUMNS, max(len(row.cells) for row in sheet.rows[:50]))):
        if place in taken:
            continue
        if sheet.has_keys:
            key = first[place]
            yield key, key if key.replace(".", "").isidentifier() else str(place + 1)
        elif examples := _examples(sheet, place):
            yield f"{place + 1}: {examples}", str(place + 1)
    free = (key for place, key in enumerate(first) if sheet.is_nested and place not in taken)
    for key, count in Counter(key.partition(".")[2] for key in free).most_common(3):
        if key and count > 1:
            yield f"{key}, in every list", key


def which_column(
    sheet: Sheet,
    kind: type[Card],
    ours: str,
    answers: Answers,
    *,
    taken: Collection[int] = (),
    header: Header | None = None,
) -> UnclearError:
    """Ask which column of a table holds one part of the cards."""
    ways = list(_columns(sheet, taken))
    if ours not in kind.needed():
        ways.insert(0, ("None of them", ""))
    elif len(kind.needed()) == 1:
        has_lists = sheet.is_nested and KEYS in sheet.rows[0].cells
        if has_lists or not sheet.has_keys:
            ways.append(("Every list" if has_lists else "Every cell is a card", EVERY_CELL))
        if kind is not WordCard and not sheet.has_keys:
            ways.append(("Each whole row is a card", WHOLE_ROW))
    question = f"Which column holds the {ours}?"
    usual = _likeliest_answers(sheet, [kind], header)
    return UnclearError(question, _first_rows(sheet), _options(ours, ways, answers), usual)


def do_commas_divide(sheet: Sheet, answers: Answers) -> UnclearError:
    """Ask about the few lines that have commas, in a list of phrases."""
    ways = [("Yes, split them", EVERY_CELL), ("No, leave those lines out", WHOLE_ROW)]
    lines = [shortened(sheet.whole(row), 100) for row in sheet.rows if row.cells[1:]]
    options = _options("word", ways, replace(answers, game=WordCard.game))
    question = "Do these lines hold several cards each?"
    return UnclearError(question, lines[:_ROWS_SHOWN], options, options[0].answers)


def _options(ours: str, ways: list[tuple[str, str]], answers: Answers) -> list[Option]:
    return [
        Option(label, answers.with_column(ours, theirs), f"--column {ours}={theirs}")
        for label, theirs in ways
    ]


def is_it_a_header(sheet: Sheet, answers: Answers) -> UnclearError:
    options = [
        Option("It is a card", replace(answers, has_header=False)),
        Option("It names the columns", replace(answers, has_header=True)),
    ]
    return UnclearError("Is the first row a card?", _first_rows(sheet), options)
