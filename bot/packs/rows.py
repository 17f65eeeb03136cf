"""The rows of cells that any file becomes before it is read as cards."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.packs.reader import tidy_cell


class Row(NamedTuple):
    number: int
    cells: list[str]
    """The row's cells, without any empty ones at the end."""
    line: str = ""
    """The row as it was typed, if it comes from a text."""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


@dataclass(slots=True)
class Sheet:
    """One sheet of a workbook, a JSON file, or one way of splitting a text into cells."""

    rows: list[Row] = field(default_factory=list)
    unit: str = "Line"
    """The word that messages use for a row: "Line", "Row" or "Item"."""
    name: str = ""
    holds_pairs: bool = False
    """True if the sheet's lines are like "standup = a meeting", with =, a dash or a colon."""
    is_a_list: bool = False
    """True if the sheet is from a .txt file or was pasted, and so is a list and not a table."""
    has_keys: bool = False
    """True if the first row holds a JSON file's keys, and so is certainly a header."""
    is_nested: bool = False
    """True if the sheet was made from nested JSON, in which some rows may not be cards."""
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_a_table(self) -> bool:
        """Whether a JSON file has several keys, any of which could hold the cards."""
        return self.has_keys and len(self.rows[0].cells) > 1

    def add(self, number: int, cells: list[Any], line: str = "") -> None:
        texts = list(map(cell_text, cells))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            self.rows.append(Row(number, texts, line))

    def drop_margin(self) -> None:
        """Remove the columns on the left that are empty in every row."""
        margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in self.rows)
        self.rows = [row._replace(cells=row.cells[margin:]) for row in self.rows]

    def whole(self, row: Row) -> str:
        """Return all of a row as one text, just as it was typed."""
        if row.line and (self.is_a_list or row.cells[1:]):
            return tidy_cell(row.line)
        return ", ".join(row.cells)


def cell_text(cell: Any) -> str:
    """Return a JSON or workbook value as tidy text. Each item of a list ends in |."""
    if isinstance(cell, list):
        return "".join(f"{cell_text(part)}|" for part in cell)
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else tidy_cell(str(cell))


def usual_width(rows: list[Row]) -> int:
    """Return the commonest number of cells in a row, taking the larger in a tie."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)
