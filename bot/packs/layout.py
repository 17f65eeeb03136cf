"""Works out which game a sheet is for, and what each of its columns holds."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from bot.language.answers import without_asides
from bot.language.words import words_in
from bot.messages.refusal import nearest
from bot.messages.text import shortened
from bot.packs.cards import Card
from bot.packs.reader import CardTypes, PackError
from bot.packs.sheets import Row, Sheet
from bot.packs.word_card import MOST_WORDS, WordCard

_HEADER_WITHIN = 20


class WhichGameError(PackError):
    """The cards could be for more than one game."""


@dataclass(slots=True)
class Layout:
    """A sheet, with the kind of card that it holds and the meaning of each column."""

    card_type: type[Card]
    sheet: Sheet
    columns: list[str]
    """Our name for each of the sheet's columns, or "" for a column that is ignored."""
    body: list[Row]
    header: list[str] = field(default_factory=list)
    guessed: dict[str, str] = field(default_factory=dict)
    """For each column whose meaning was guessed, how to name that column to the user."""
    notes: list[str] = field(default_factory=list)


def find_layout(sheets: list[Sheet], card_types: CardTypes, game: str) -> Layout:
    """Choose the sheet to read, and work out its kind of card and its columns.

    `game` names the deck that the cards are for, or is empty if nobody has said.
    """
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise PackError("There are no cards in it. Put one card on each line.")
    for sheet in sheets:
        sheet.drop_margin()
    chosen = next((kind for kind in card_types if kind.game == game), None)
    # Of two headers that fit, the game that was named wins, and then the one that needs more.
    kinds = sorted(card_types, key=lambda kind: (kind is not chosen, -len(kind.needed())))
    headed = [layout for sheet in sheets if (layout := _layout_from_header(sheet, kinds))]
    if not headed:
        sheets = [sheet for sheet in sheets if not sheet.needs_every_column] or sheets
        layout = _guess_layout(sheets[0] if sheets[0].name else max(sheets, key=_evenness), chosen)
    elif headed[0].sheet.name:
        layout = headed[0]
    else:
        layout = max(headed, key=lambda one: (sum(map(bool, one.columns)), _evenness(one.sheet)))
    if chosen and layout.card_type is not chosen:
        found = f"Its header says that it is for {layout.card_type.game}, not {game}."
        raise PackError(f"{found} Name that game, or change the header.")
    others = (sheet.name for sheet in sheets if sheet.name and sheet is not layout.sheet)
    layout.notes += [
        f"The sheet {_quoted(name)} is ignored: a pack is one sheet." for name in others
    ]
    return _with_one_card_per_row(layout)


def has_a_header(sheets: list[Sheet], card_type: type[Card]) -> bool:
    """Return True if a sheet has a header that names two or more of the card's columns."""
    headed = (_layout_from_header(sheet, [card_type]) for sheet in sheets)
    return any(layout and sum(map(bool, layout.columns)) > 1 for layout in headed)


def _quoted(text: str) -> str:
    return f"“{shortened(text, 40)}”"


def _usual_width(rows: list[Row]) -> int:
    """Return the commonest number of cells in a row, taking the larger in a tie."""
    return max(
        Counter(len(row.cells) for row in rows).items(), key=lambda n: n[::-1], default=(0,)
    )[0]


def _evenness(sheet: Sheet) -> tuple[bool, int]:
    """Score how evenly a sheet's rows are split. The right separator scores highest."""
    width = _usual_width(sheet.rows)
    return width > 1, sum(len(row.cells) == width for row in sheet.rows) if width > 1 else 0


@cache
def _accepted_headings(card_type: type[Card]) -> dict[str, str]:
    """Map every heading that is accepted for this kind of card to our name for its column."""
    others = {n: ours for ours, names in card_type.other_names.items() for n in names.split(",")}
    names = others | {name: name for name in card_type.columns()}
    return {f"{name}s": ours for name, ours in names.items()} | names


def _match_columns(card_type: type[Card], header: list[str]) -> list[str]:
    """Return our name for each heading, or "" for a heading that is not recognised."""
    names = _accepted_headings(card_type)
    found = [names.get(cell.replace("_", " ").strip(":# "), "") for cell in header]
    # "Your word" and "Definition (optional)" are believed only in a row that has several.
    ends = (words_in(without_asides(cell))[-1:] for cell in header)
    loose = [ours or names.get("".join(end), "") for ours, end in zip(found, ends, strict=True)]
    found = (
        loose if len(set(loose) - {""}) > 1 and not set(card_type.needed()) <= set(found) else found
    )
    cells, firsts = set(header), {ours: at for at, ours in reversed(list(enumerate(found)))}
    # A column that has our own name outranks one that is only another name for it.
    return [
        ours if cell == ours or (ours not in cells and firsts[ours] == at) else ""
        for at, (cell, ours) in enumerate(zip(header, found, strict=True))
    ]


def _layout_from_header(sheet: Sheet, kinds: list[type[Card]]) -> Layout | None:
    """Return the layout that the sheet's header gives, or None if it has no header."""
    for at, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        header = [cell.lower() for cell in row.cells]
        exact = [kind for kind in kinds if set(kind.needed()) <= set(header)]
        for kind in (*exact, *kinds):
            columns = _match_columns(kind, header)
            if set(kind.needed()) <= set(columns) and _is_a_header(sheet, at, columns):
                return _layout_under_row(kind, sheet, at, columns)
    return None


def _is_a_header(sheet: Sheet, at: int, columns: list[str]) -> bool:
    """Return True if row `at` is a header, and not a card that happens to say "word"."""
    above, body = sheet.rows[:at], sheet.rows[at + 1 :]
    if sheet.needs_every_column:
        return not above and all(columns)
    if sum(map(bool, columns)) > 1:
        return True
    if len(columns) > 1:
        is_the_widest = all(sum(map(bool, row.cells)) < len(columns) for row in above)
        return (
            is_the_widest and bool(body) and not (len(columns) > 4 and _is_a_word_list(sheet.rows))
        )
    set_apart = bool(above) and above[-1].number + 1 < sheet.rows[at].number
    return at < 3 and (set_apart or all(len(words_in(" ".join(r.cells))) > 1 for r in above))


def _layout_under_row(kind: type[Card], sheet: Sheet, at: int, columns: list[str]) -> Layout:
    """Make the layout for a header in row `at`. A misspelled or doubled column is refused."""
    row, header = sheet.rows[at], [cell.lower() for cell in sheet.rows[at].cells]
    layout, where = (
        Layout(kind, sheet, columns, sheet.rows[at + 1 :], header),
        f"{sheet.unit} {row.number}",
    )
    for title in sheet.rows[:at]:
        text = _quoted(" ".join(filter(None, title.cells)))
        layout.notes.append(f"{sheet.unit} {title.number}, {text}, is passed over as a title.")
    missing = [name for name in kind.columns() if name not in columns]
    for cell, ours in zip(row.cells, columns, strict=True):
        if ours and columns.count(ours) > 1:
            raise PackError(f"{where}: there are two “{ours}” columns. Remove one.")
        if not ours and (meant := nearest(cell, missing, least=0.65)):
            raise PackError(f"{where}: there is no column {_quoted(cell)}. Did you mean “{meant}”?")
        if not ours:
            layout.notes.append(
                f"The column {_quoted(cell) if cell else 'with no name'} is ignored."
            )
        elif cell.lower() != ours:
            layout.guessed[ours] = f"The column {_quoted(cell)}"
    return layout


def _is_a_word_list(rows: list[Row]) -> bool:
    """Return True if every cell looks like a word of its own. Two to a line may be a pair."""
    cells = [cell for row in rows for cell in row.cells if cell]
    if (width := _usual_width(rows)) == 1 or (len(rows) == 1 and width > 2):
        return True
    single = sum(" " not in cell for cell in cells)
    numbers = sum(cell[0].isdecimal() for cell in cells)
    return width > 2 and single >= 0.8 * len(cells) and numbers < 0.1 * len(cells)


def _guess_layout(sheet: Sheet, chosen: type[Card] | None) -> Layout:
    """Guess the layout of a sheet with no header, or raise `WhichGameError`."""
    rows, width = sheet.rows, _usual_width(sheet.rows)
    if chosen is None:
        cells = [cell for row in rows for cell in row.cells if cell]
        short = sum(len(cell.split()) <= MOST_WORDS and "|" not in cell for cell in cells)
        if not _is_a_word_list(rows):
            raise WhichGameError(
                f"It has {width} columns and no header, so it could be for any game."
            )
        if 2 * short <= len(cells):
            raise WhichGameError("It has no header, and it is not a list of words.")
    kind = chosen or WordCard
    columns = kind.needed()
    if kind is not WordCard or _is_a_word_list(rows):
        if len(columns) > 1:
            columns += _optional_columns(kind, width)
        return Layout(kind, sheet, columns, rows)
    scored = any(row.cells[1:2] in (["1"], ["2"]) for row in rows)
    columns += [name for name in _optional_columns(kind, width + 1) if scored or name != "points"]
    numbered = enumerate(columns[1:width], 2)
    return Layout(kind, sheet, columns, rows, guessed={name: f"Column {n}" for n, name in numbered})


def _optional_columns(kind: type[Card], width: int) -> list[str]:
    """Return the optional columns that fit in a row of `width` cells."""
    return kind.columns()[len(kind.needed()) : width]


def listed_words(cells: list[str]) -> list[str]:
    """Return the cells that are not empty, dropping the "and" of "dog, cat, and fish"."""
    *most, last = [cell for cell in cells if cell] or [""]
    return [word for word in (*most, last.removeprefix("and ") if most else last) if word]


def _with_one_card_per_row(layout: Layout) -> Layout:
    """Give a one-column layout one card to a row.

    A comma separates two words, but is part of a brief or of a list of edges.
    """
    if len(layout.columns) > 1:
        return layout
    if layout.card_type is not WordCard:
        layout.body = [Row(number, [", ".join(cells)]) for number, cells in layout.body]
    elif _is_a_word_list(layout.body):
        layout.body = [Row(n, [word]) for n, cells in layout.body for word in listed_words(cells)]
    return layout
