"""A program that turns a workbook into JSON: each sheet's name and rows.

It runs as a separate process with little memory, since a tiny workbook can unpack into gigabytes.
"""

import io
import json
import sys
from contextlib import suppress

_MOST_MEMORY = 512 * 1024 * 1024
TOO_BIG, UNREADABLE = 3, 4


def main(most_bytes: int) -> int:
    from python_calamine import CalamineError, CalamineWorkbook

    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS may refuse.
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except CalamineError:
        return UNREADABLE
    cells = (cell for rows in sheets.values() for row in rows for cell in row)
    if sum(len(str(cell).encode()) + 1 for cell in cells) > most_bytes:
        return TOO_BIG
    json.dump(sheets, sys.stdout, default=str)
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
