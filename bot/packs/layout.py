"""Works out which game a sheet is for and what its columns hold, or else raises a question."""

from dataclasses import dataclass, field, replace

from bot.messages.refusal import nearest
from bot.packs.asking import do_commas_divide, is_it_a_header, quoted, which_column, which_game
from bot.packs.cards import Card
from bot.packs.headers import HEADER_WITHIN, Header, are_short, are_single_words, find_header
from bot.packs.json_sheets import KEYS
from bot.packs.questions import EVERY_CELL, WHOLE_ROW, Answers
from bot.packs.reader import CardTypes, PackError
from bot.packs.rows import Row, Sheet, usual_width
from bot.packs.word_card import MOST_WORDS, WordCard


@dataclass(slots=True)
class Layout:
    """A sheet, with the kind of card that it holds and the meaning of each column."""

    card_type: type[Card]
    sheet: Sheet
    columns: list[str]
    """Our name for each of the sheet's columns, or "" for a column that is ignored."""
    body: list[Row]
    renamed: dict[str, str] = field(default_factory=dict)
    """For each column that goes by another of its names, how to name that column to the user."""
    notes: list[str] = field(default_factory=list)


def find_layout(sheets: list[Sheet], card_types: CardTypes, answers: Answers) -> Layout:
    """Choose the sheet to read, and work out its kind of card and its columns."""
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise PackError("There are no cards in it. Put one card on each line.")
    for sheet in sheets:
        sheet.drop_margin()
    chosen = _chosen_kind(card_types, answers)
    header = _best_header(sheets, card_types, chosen)
    if header:
        sheet = header.sheet
    elif sheets[0].name:  # Only a workbook's sheets have names.
        sheet = sheets[0]
    else:
        sheet = max(sheets, key=_evenness)
    is_for_another_game = bool(header and chosen and header.card_type is not chosen)
    if header and is_for_another_game and header.has_our_own_names and not answers.columns:
        found = f"Its header says that it is for {header.card_type.game}, not {answers.game}."
        raise PackError(f"{found} Name that game, or change the header.")
    if header and not (answers.columns or header.is_doubtful or is_for_another_game):
        layout = _under_header(header)
    elif chosen or (not header and _is_a_word_list(sheet)):
        layout = _without_known_header(sheet, chosen or WordCard, answers, header)
    else:
        raise which_game(sheet, card_types, answers, header)
    others = (one.name for one in sheets if one.name and one is not sheet)
    layout.notes += [f"The sheet {quoted(one)} is ignored: a pack is one sheet." for one in others]
    return layout


def _chosen_kind(card_types: CardTypes, answers: Answers) -> type[Card] | None:
    """Return the kind of card that the answers name, by its game or by a column that it needs."""
    if answers.game:
        return next(kind for kind in card_types if kind.game == answers.game)
    return next((kind for kind in card_types if answers.columns.keys() & kind.needed()), None)


def _best_header(
    sheets: list[Sheet], card_types: CardTypes, chosen: type[Card] | None
) -> Header | None:
    # Of two headers that fit, the game that was named wins, and then the one that needs more.
    kinds = sorted(card_types, key=lambda kind: (kind is not chosen, -len(kind.needed())))
    found = [header for sheet in sheets if (header := find_header(sheet, kinds))]
    if not found or found[0].sheet.name:
        return next(iter(found), None)
    return max(found, key=lambda one: (sum(map(bool, one.columns)), _evenness(one.sheet)))


def _evenness(sheet: Sheet) -> tuple[bool, int]:
    """Score how evenly a sheet's rows are split. The right separator scores highest."""
    width = usual_width(sheet.rows)
    return width > 1, sum(len(row.cells) == width for row in sheet.rows) if width > 1 else 0


def _under_header(header: Header) -> Layout:
    """Make the layout that a header gives. A misspelled or doubled column is refused."""
    kind, sheet, at, columns = header
    row, body = sheet.rows[at], sheet.rows[at + 1 :]
    if len(columns) == 1:
        # A header makes it CSV, where quotation marks round a whole row are not part of the card.
        body = [
            one._replace(line="") if one.line[:1] == '"' and not one.cells[1:] else one
            for one in body
        ]
        layout = _as_a_list(sheet, kind, body, EVERY_CELL if kind is WordCard else WHOLE_ROW)
        if sheet.is_a_list and header.has_our_own_names:
            layout.notes.append(f"{quoted(row.cells[0])} is read as the list's heading.")
    else:
        heading = [cell.lower() for cell in row.cells]  # Two exports pasted together repeat it.
        body = [one for one in body if [cell.lower() for cell in one.cells] != heading]
        body = [one for one in body if not sheet.is_nested or one.cells[1:]]
        layout = Layout(kind, sheet, list(columns), body)
    for title in sheet.rows[:at]:
        text = quoted(" ".join(filter(None, title.cells)))
        layout.notes.append(f"{sheet.unit} {title.number}, {text}, is passed over as a title.")
    missing = [one for one in kind.columns() if one not in columns]
    where = f"{sheet.unit} {row.number}"
    for cell, ours in zip(row.cells, columns, strict=True):
        if ours and columns.count(ours) > 1:
            raise PackError(f"{where}: there are two “{ours}” columns. Remove one.")
        if not ours and (meant := nearest(cell, missing, least=0.65)):
            raise PackError(f"{where}: there is no column {quoted(cell)}. Did you mean “{meant}”?")
        if not ours and not sheet.is_nested:
            layout.notes.append(_ignored(cell))
        elif ours and cell.lower() != ours:
            layout.renamed[ours] = f"The column {quoted(cell)}"
    return layout


def _ignored(heading: str) -> str:
    return f"The column {quoted(heading) if heading else 'with no name'} is ignored."


def _is_a_word_list(sheet: Sheet) -> bool:
    """Return True if a sheet with no header is plainly a list of words, and no table."""
    rows, width = sheet.rows, usual_width(sheet.rows)
    cards = [Row(row.number, [sheet.whole(row)]) for row in rows] if width == 1 else rows
    if sheet.is_a_table or sheet.holds_pairs or not are_short(cards):
        return False
    if width == 1 or (len(rows) == 1 and width > 2):
        return True
    has_numbers = (
        10 * sum(cell[:1].isdecimal() for row in rows for cell in row.cells) > len(rows) * width
    )
    return sheet.is_a_list and not has_numbers and (width > 2 or are_single_words(rows))


def _without_known_header(
    sheet: Sheet, kind: type[Card], answers: Answers, header: Header | None
) -> Layout:
    """Lay out a sheet whose kind of card is known, and whose columns have no names to rely on."""
    needed, width = kind.needed(), usual_width(sheet.rows)
    if not (answers.columns or sheet.is_a_table or (header and len(header.columns) > 1)):
        if header or sheet.has_keys:
            sheet = replace(sheet, rows=sheet.rows[(header.at if header else 0) + 1 :])
        if kind is WordCard and sheet.holds_pairs:
            return Layout(kind, sheet, ["word", "meaning"], sheet.rows)
        is_numbered = all(row.cells[0].isdecimal() for row in sheet.rows)
        if len(needed) == width > 1 and not is_numbered:
            return Layout(kind, sheet, needed, sheet.rows)
        if kind is WordCard and (width == 1 or _is_a_word_list(sheet)):
            return _word_list(sheet, answers)
        if kind is not WordCard and len(needed) == 1 and (width == 1 or sheet.is_a_list):
            return _as_a_list(sheet, kind, sheet.rows, WHOLE_ROW)
        if width < len(needed):
            parts = " and its ".join(needed)
            raise PackError(f"Each card needs its {parts}. Put them in columns, side by side.")
    if (how := answers.columns.get(needed[0])) in (EVERY_CELL, WHOLE_ROW) and not needed[1:]:
        return _as_a_list(sheet, kind, _list_rows(sheet, answers), how)
    return _as_told(sheet, kind, answers, header)


def _word_list(sheet: Sheet, answers: Answers) -> Layout:
    """Read a list of words. Ask if a comma may be either in a phrase or between two of them."""
    split = [row for row in sheet.rows if sum(map(bool, row.cells)) > 1]
    if not split or usual_width(sheet.rows) > 1 or are_single_words(sheet.rows):
        return _as_a_list(sheet, WordCard, sheet.rows, EVERY_CELL)
    if any(len(cell.split()) > MOST_WORDS for row in split for cell in row.cells):
        return _as_a_list(sheet, WordCard, sheet.rows, WHOLE_ROW)
    raise do_commas_divide(sheet, answers)


def _list_rows(sheet: Sheet, answers: Answers) -> list[Row]:
    """Return the rows that hold cards, when every cell or every row is said to be one."""
    first, *rest = sheet.rows
    if not (sheet.has_keys or answers.has_header):
        return sheet.rows
    wanted = [at for at, key in enumerate(first.cells) if not (sheet.is_nested and key == KEYS)]
    if sheet.is_nested:
        return [Row(row.number, [row.cell(at)]) for at in wanted for row in rest if row.cell(at)]
    return rest


def _as_a_list(sheet: Sheet, kind: type[Card], rows: list[Row], how: str) -> Layout:
    if how == WHOLE_ROW:
        body = [Row(row.number, [sheet.whole(row)]) for row in rows]
    else:
        body = [Row(row.number, [one]) for row in rows for one in listed_words(row.cells)]
    return Layout(kind, sheet, kind.needed(), body)


def listed_words(cells: list[str]) -> list[str]:
    """Return the cells that are not empty, dropping the "and" of "dog, cat, and fish"."""
    *most, last = [cell for cell in cells if cell] or [""]
    return [word for word in (*most, last.removeprefix("and ") if most else last) if word]


def _as_told(sheet: Sheet, kind: type[Card], answers: Answers, header: Header | None) -> Layout:
    """Lay out a table by the answers about its columns, and ask about any still needed."""
    if unknown := [ours for ours in answers.columns if ours not in kind.columns()]:
        known = ", ".join(kind.columns())
        raise PackError(f"A card for {kind.game} has no {quoted(unknown[0])}. It has: {known}.")
    is_known = bool(header and not header.is_doubtful)
    at, rows = header.at if header else _header_row(sheet, answers), sheet.rows
    headings = rows[at].cells
    places = {ours: _places_of(theirs, sheet, at) for ours, theirs in answers.columns.items()}
    taken = {place for some in places.values() for place in some}
    if header and header.card_type is kind and (is_known or answers.has_header):
        known_places = ((ours, place) for place, ours in enumerate(header.columns) if ours)
        places = {ours: [place] for ours, place in known_places if place not in taken} | places
    for ours in kind.needed():
        if not places.get(ours):
            raise which_column(sheet, kind, ours, answers, taken=taken, header=header)
    if answers.has_header is None:
        if kind is WordCard and "meaning" not in places and len(headings) > len(taken):
            raise which_column(sheet, kind, "meaning", answers, taken=taken)
        if not (sheet.has_keys or is_known):
            raise is_it_a_header(sheet, answers)
    has_header = sheet.has_keys or is_known or answers.has_header
    body = [
        Row(row.number, [next(filter(None, map(row.cell, some)), "") for some in places.values()])
        for row in (rows[at + 1 :] if has_header else rows)
    ]
    needed = [list(places).index(ours) for ours in kind.needed()]
    body = [row for row in body if not sheet.is_nested or any(map(row.cell, needed))]
    used = {place for some in places.values() for place in some}
    notes = [
        _ignored(heading) if has_header else f"Column {place + 1} is ignored."
        for place, heading in enumerate(headings)
        if place not in used
    ]
    return Layout(kind, sheet, list(places), body, notes=notes)


def _header_row(sheet: Sheet, answers: Answers) -> int:
    """Return the place of the first row that holds a heading which was named, or else 0."""
    named = {theirs.lower() for theirs in answers.columns.values() if not theirs.isdecimal()} - {""}
    rows = enumerate(sheet.rows[: 1 if sheet.has_keys else HEADER_WITHIN])
    return next((at for at, row in rows if named & set(map(str.lower, row.cells))), 0)


def _places_of(theirs: str, sheet: Sheet, header_at: int) -> list[int]:
    """Return the columns that a number or a heading means. A key may be in several lists."""
    headings, name = [cell.lower() for cell in sheet.rows[header_at].cells], theirs.lower()
    widest = max(len(row.cells) for row in sheet.rows)
    if name.isascii() and name.isdecimal() and len(name) < 6 and 0 < int(name) <= widest:
        return [int(name) - 1]
    found = [at for at, one in enumerate(headings) if name in (one, one.partition(".")[2])]
    if name and not found:
        listed = ", ".join(map(quoted, sheet.rows[header_at].cells[:12]))
        raise PackError(
            f"There is no column {quoted(theirs)}. Give 1 to {widest}, or one of: {listed}."
        )
    return found if name else []
