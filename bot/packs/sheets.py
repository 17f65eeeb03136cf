"""Splits a file into rows of cells, whether it is text, JSON or a workbook."""

import csv
import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import PurePath

from bot.encoding import decode
from bot.packs import workbook
from bot.packs.json_sheets import read_json
from bot.packs.reader import MOST_BYTES, PackError, check_count, check_size
from bot.packs.rows import Sheet

SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx", ".xls", ".ods")
_SEPARATORS = ",;\t、，،"
_BETWEEN_A_PAIR = (" = ", " - ", " – ", " — ", ": ")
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
_QUOTED = re.compile(r'^\s*"([^"]*)"\s*$')
_PAIRS_ON_ONE_LINE = re.compile(r"(?:[^,;\r\n]++,[^,;\r\n]++;)++(?:[^,;\r\n]++,[^,;\r\n]++)?")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,5}[.)])\s+")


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
    return sheets_of(text, is_a_list=PurePath(file_name).suffix.lower() == ".txt")


def _declared_separator(text: str) -> str:
    """Return the separator that an opening `sep=` line names, or "" if there is no such line."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    return declared[1] if declared else ""


def sheets_of(text: str, usual: str = _SEPARATORS, *, is_a_list: bool = False) -> list[Sheet]:
    """Return a sheet for each way of splitting a text, as JSON or at a `usual` separator."""
    if block := _CODE_BLOCK.fullmatch(text.strip()):  # A list may be copied from a chat.
        text = block[1]
    if re.match(r'\s*(?:\[\s*[]["{\']|\{)', text):
        return [read_json(text)]
    lines = re.split(r"\r\n?|\n", text)
    if _PAIRS_ON_ONE_LINE.fullmatch(text.strip()):
        lines, text = text.strip().split(";"), ","
    check_count(sum(map(bool, map(str.strip, lines))) // _MOST_LINES_PER_ROW)
    lines = _without_bullets(lines)
    used = [one for one in _declared_separator(text) or usual if one in text] or [usual[0]]
    sheets = [_split_lines(lines, separator, is_a_list=is_a_list) for separator in used]
    for between in _BETWEEN_A_PAIR:
        if 2 * sum(between in line for line in lines) > sum(map(bool, lines)):
            return [*sheets, _pairs_in(lines, between, is_a_list=is_a_list)]
    return sheets


def _without_bullets(lines: list[str]) -> list[str]:
    """Take the bullets or numbers off a list. A line such as "1984. What happened?" has none."""
    bullets = [found[0].strip() for line in lines if (found := _BULLET.match(line))]
    is_a_list = bullets[1:] or not any(one[:-1].isdecimal() and one[:-1] != "1" for one in bullets)
    return [_BULLET.sub("", line) for line in lines] if is_a_list else lines


def _pairs_in(lines: list[str], between: str, *, is_a_list: bool) -> Sheet:
    sheet = Sheet(holds_pairs=True, is_a_list=is_a_list)
    for number, line in enumerate(lines, 1):
        sheet.add(number, line.split(between, 1), line)
    return sheet


def _split_lines(lines: list[str], separator: str, *, is_a_list: bool) -> Sheet:
    sheet = Sheet(is_a_list=is_a_list and separator != "\t")
    at = int(bool(_declared_separator(lines[0])))
    while at < len(lines):
        cells, taken = _read_row(lines, at, separator)
        if cells is None:
            sheet.skipped.append(f"Line {at + 1}: a quotation mark is never closed. Close it.")
        else:
            sheet.add(at + 1, cells, " ".join(lines[at : at + taken]))
        at += taken
    return sheet


def _read_row(lines: list[str], at: int, separator: str) -> tuple[list[str] | None, int]:
    """Return the cells of the row that starts at line `at`, and how many lines it takes.

    A cell may hold line breaks. If a quotation mark is never closed, the cells are None and only
    one line is taken, so that no other row is lost.
    """
    line = lines[at]
    if '"' in line:
        source = (f"{one}\n" for one in (line, *lines[at + 1 : at + _MOST_LINES_PER_ROW]))
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            return next(reader), reader.line_num
    if line.count('"') % 2:
        return None, 1
    return [_QUOTED.sub(r"\1", cell) for cell in _cells_outside_quotes(line, separator)], 1


def _cells_outside_quotes(line: str, separator: str) -> list[str]:
    """Split a line that is not strict CSV, such as one with words after a closing quote."""
    if '"' not in line:
        return line.split(separator)
    cells = [""]
    for at, part in enumerate(line.split('"')):
        first, *rest = [f'"{part}"'] if at % 2 else part.split(separator)
        cells[-1] += first
        cells += rest
    return cells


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
