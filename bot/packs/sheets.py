"""Splits a file into rows of cells, whether it is text, JSON or a workbook."""

import csv
import json
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import PurePath
from typing import Any, NamedTuple

from bot.encoding import decode
from bot.messages.text import shortened
from bot.packs import workbook
from bot.packs.reader import MOST_BYTES, PackError, check_count, check_size, tidy_cell

SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx", ".xls", ".ods")
_MOST_LINES_PER_ROW = 20
_WORKBOOK_TIMEOUT = 20
_AS_TEXT = "Copy the list into a plain text file, one card to a line."
_UNSUPPORTED_FORMATS = {
    "a PDF": (".pdf", _AS_TEXT),
    "a document": (".doc .docx .odt .rtf .pages", _AS_TEXT),
    "a Numbers file": (".numbers", "In Numbers, use File, Export To, CSV."),
    "a link to a Google Sheet": (".gsheet", "In the sheet, use File, Download, CSV."),
    "a web page or XML": (".html .htm .xml", _AS_TEXT),
    "YAML or TOML": (".yaml .yml .toml", _AS_TEXT),
    "an archive": (".zip .gz .7z .rar .tar", "Unpack it, and send the list that is inside."),
    "a picture": (".png .jpg .jpeg .gif .webp .heic", "Type the list into a plain text file."),
}
_SUFFIX_BY_FIRST_BYTES = {
    b"%PDF": ".pdf",
    b"{\\rtf": ".rtf",
    b"<?xml": ".xml",
    b"<!DOC": ".html",
    b"\x89PNG": ".png",
}
_CODE_BLOCK = re.compile(r"```\w*(\r?\n.*\n)```", re.DOTALL)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,5}[.)])\s+")


class Row(NamedTuple):
    number: int
    cells: list[str]
    """The row's cells, without any empty ones at the end."""


@dataclass(slots=True)
class Sheet:
    """One sheet of a workbook, or one way of splitting a text into rows of cells."""

    rows: list[Row] = field(default_factory=list)
    unit: str = "Line"
    """The word that messages use for a row: "Line", "Row" or "Item"."""
    name: str = ""
    needs_every_column: bool = False
    """If True, the sheet is used only if its whole first row is our column names."""
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, number: int, cells: list[Any]) -> None:
        texts = list(map(_cell_text, cells))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            self.rows.append(Row(number, texts))

    def drop_margin(self) -> None:
        """Remove the columns on the left that are empty in every row."""
        margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in self.rows)
        self.rows = [Row(number, cells[margin:]) for number, cells in self.rows]


def _cell_text(cell: Any) -> str:
    """Return a JSON or workbook value as tidy text. Each item of a list ends in |."""
    if isinstance(cell, list):
        return "".join(f"{_cell_text(part)}|" for part in cell)
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else tidy_cell(str(cell))


def sheets_in(data: bytes, file_name: str) -> list[Sheet]:
    """Return a workbook's sheets, or a sheet for each way of splitting a text file."""
    check_size(len(data))
    suffix = next((s for start, s in _SUFFIX_BY_FIRST_BYTES.items() if data.startswith(start)), "")
    for what, (suffixes, fix) in _UNSUPPORTED_FORMATS.items():
        if (suffix or PurePath(file_name).suffix.lower()) in suffixes.split():
            raise PackError(f"This is {what}, which I do not read. {fix}")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _read_workbook(data)
    if (text := decode(data)) is None or "\0" in text:
        raise PackError("This is not text that I can read. Save it as CSV, in UTF-8.")
    return sheets_of(text)


def _declared_separator(text: str) -> str:
    """Return the separator that an opening `sep=` line names, or "" if there is no such line."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    return declared[1] if declared else ""


def sheets_of(text: str, usual: str = ",;\t") -> list[Sheet]:
    """Return a sheet for each way of splitting a text, as JSON or at a `usual` separator."""
    if block := _CODE_BLOCK.fullmatch(text.strip()):  # A list may be copied from a chat.
        text = block[1]
    if re.match(r'\s*(?:\[\s*[]["{\']|\{)', text):
        return _read_json(text)
    lines = re.split(r"\r\n?|\n", text)
    check_count(sum(map(bool, map(str.strip, lines))) // _MOST_LINES_PER_ROW)
    if 2 * sum(" = " in line for line in lines) > sum(map(bool, lines)):
        usual += "="
    used = [one for one in _declared_separator(text) or usual if one in text] or [usual[0]]
    return [_split_lines(lines, separator) for separator in used]


def _split_lines(lines: list[str], separator: str) -> Sheet:
    sheet, at = Sheet(), int(bool(_declared_separator(lines[0])))
    while at < len(lines):
        cells, taken = _read_row(lines, at, separator)
        if cells is None:
            sheet.skipped.append(f"Line {at + 1}: a quotation mark is never closed. Close it.")
        else:
            sheet.add(at + 1, cells)
        at += taken
    return sheet


def _read_row(lines: list[str], at: int, separator: str) -> tuple[list[str] | None, int]:
    """Return the cells of the row that starts at line `at`, and how many lines it takes.

    A cell may hold line breaks. If a quotation mark is never closed, the cells are None and only
    one line is taken, so that no other row is lost.
    """
    if '"' not in lines[at]:
        return _BULLET.sub("", lines[at]).split(separator), 1
    for most, strict in ((_MOST_LINES_PER_ROW, True), (1, False)):
        source = (f"{line}\n" for line in lines[at : at + most])
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
        with suppress(csv.Error):
            cells = next(reader)
            if strict or "\n" not in cells[-1]:
                return cells, reader.line_num
    return None, 1


def _read_workbook(data: bytes) -> list[Sheet]:
    """Read a workbook's sheets in a separate process, which has little time and memory."""
    program = (sys.executable, "-P", workbook.__file__, str(MOST_BYTES))
    try:
        done = subprocess.run(program, input=data, capture_output=True, timeout=_WORKBOOK_TIMEOUT)
        status = done.returncode
    except subprocess.TimeoutExpired:
        status = workbook.TOO_BIG
    if status == workbook.UNREADABLE:
        raise PackError("This is no workbook that I can open. Copy the cards into a CSV file.")
    if status:
        raise PackError("The workbook is over 2 MB once unpacked. Copy the cards into a new one.")
    sheets = []
    for name, rows in json.loads(done.stdout).items():
        sheets.append(sheet := Sheet(unit="Row", name=name))
        for number, cells in enumerate(rows, 1):
            sheet.add(number, cells)
    return sheets


def _read_json(text: str) -> list[Sheet]:
    """Return the sheets that a JSON text could mean.

    An object's lists may be groups of cards or may be columns, so it gives a sheet for each
    reading.
    """
    try:
        value, sheet = _parse_json(text), Sheet(unit="Item")
        items = _json_items(value, sheet)
        keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))
        check_size(len(keys) * len(items))
        sheet.add(0, keys)
        for number, item in enumerate(items, 1):
            cells = [item.get(key) for key in keys] if isinstance(item, dict) else item
            sheet.add(number, cells if isinstance(cells, list) else [cells])
    except json.JSONDecodeError as error:
        raise PackError(f"Line {error.lineno}: the JSON is broken. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise PackError("The JSON is nested too deeply. Give a plain list of cards.") from None
    if keys or isinstance(value, list):
        return [sheet]
    lists = {name: one for name, one in value.items() if isinstance(one, list)}
    check_size(len(lists) * max(map(len, lists.values()), default=0))
    columns = Sheet(unit="Item", notes=sheet.notes, needs_every_column=True)
    for number, cells in enumerate([lists, *zip_longest(*lists.values())]):
        columns.add(number, list(cells))
    return [sheet, columns]


def _parse_json(text: str) -> Any:
    """Parse one JSON value, or an object on each line as `packs export --json` writes."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return json.loads("[" + re.sub(r"\}(\s*\n\s*)\{", r"},\1{", text) + "]")


def _json_items(value: Any, sheet: Sheet) -> list[Any]:
    """Return the entries of every list in a JSON value, however the lists are grouped."""
    if isinstance(value, list):
        return value
    groups = {name: one for name, one in value.items() if isinstance(one, list | dict)}
    if not groups:
        return [list(pair) for pair in value.items()]
    ignored = (shortened(_cell_text(name), 40) for name in value if name not in groups)
    sheet.notes += [f"“{name}” is not a list, so it is ignored." for name in ignored]
    return [item for group in groups.values() for item in _json_items(group, sheet)]
