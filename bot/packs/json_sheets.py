"""Turns a JSON text into a sheet. Nested JSON becomes a table with a column for each key."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from bot.messages.text import shortened
from bot.packs.reader import PackError, check_size
from bot.packs.rows import Sheet, cell_text

KEYS = "keys"
"""The column that holds the names of a nested file's lists, since those may be the cards."""
_MOST_NAMED_LISTS = 12
"""If an object has more lists than this, they share one column."""


def read_json(text: str) -> Sheet:
    sheet = Sheet(unit="Item")
    try:
        _fill(sheet, _parse(text))
    except json.JSONDecodeError as error:
        raise PackError(f"Line {error.lineno}: the JSON is broken. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise PackError("The JSON is nested too deeply. Give a plain list of cards.") from None
    return sheet


def _parse(text: str) -> Any:
    """Parse one JSON value, or an object on each line as `packs export --json` writes."""
    try:
        return json.loads(text, parse_float=str)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return json.loads("[" + re.sub(r"\}(\s*\n\s*)\{", r"},\1{", text) + "]", parse_float=str)


def _is_flat(value: Any) -> bool:
    """Return True for a value that fits in a cell: anything but an object or a list of them."""
    parts = value if isinstance(value, list) else [value]
    return not any(isinstance(part, dict | list) for part in parts)


def _only_list(groups: dict[str, Any]) -> list[Any]:
    """Return an object's list, if it has just one. Plain items take the list's name as a key."""
    (name, items), *others = groups.items()
    if others or not isinstance(items, list):
        return []
    return [{name: item} for item in items] if _is_flat(items) else items


def _fill(sheet: Sheet, value: Any) -> None:
    if isinstance(value, dict):
        groups = {name: one for name, one in value.items() if isinstance(one, list | dict)}
        if not groups:
            value = [list(pair) for pair in value.items()]
        else:
            ignored = (shortened(cell_text(name), 40) for name in value if name not in groups)
            sheet.notes += [f"“{name}” is not a list, so it is ignored." for name in ignored]
            value = _only_list(groups) or groups
    if isinstance(value, list) and all(map(_is_flat, value)):
        for number, item in enumerate(value, 1):
            sheet.add(number, item if isinstance(item, list) else [item])
        return
    is_a_table = isinstance(value, list) and all(
        isinstance(item, dict) and all(map(_is_flat, item.values())) for item in value
    )
    records = value if is_a_table else list(_records(value, "", is_outermost=True))
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(keys) * len(records))
    sheet.has_keys, sheet.is_nested = True, not is_a_table
    sheet.add(0, [key or "(no name)" for key in keys])
    for number, record in enumerate(records, 1):
        sheet.add(number, [record.get(key) for key in keys])


def _records(value: Any, name: str, *, is_outermost: bool = False) -> Iterator[dict[str, Any]]:
    """Yield each innermost object, or plain item of a list, with its list's name on its keys."""
    if isinstance(value, list):
        for item in value:
            yield from _records(item, name)
    elif not isinstance(value, dict):
        yield {name or "items": value}
    elif _holds_plain_lists(value):
        for key, items in value.items():
            yield {KEYS: key}
            if len(value) > _MOST_NAMED_LISTS:
                yield from _records(items, "items")
        if len(value) <= _MOST_NAMED_LISTS:
            yield from (dict(zip(value, row, strict=True)) for row in zip_longest(*value.values()))
    else:
        inner = {
            key: one
            for key, one in value.items()
            if not _is_flat(one) or (is_outermost and isinstance(one, list))
        }
        own = {_within(name, key): one for key, one in value.items() if key not in inner}
        is_keyed = not own and all(isinstance(one, dict) for one in inner.values())
        parts = {key: one for key, one in inner.items() if _is_a_record(one)}
        if is_keyed and len(parts) > 1:
            for key, one in parts.items():
                yield {KEYS: key, **{_within(name, part): cell for part, cell in one.items()}}
        else:
            yield own | {_within(key, k): cell for key in parts for k, cell in parts[key].items()}
        for key in (key for key in inner if key not in parts):
            shares_a_column = is_keyed or len(inner) > _MOST_NAMED_LISTS
            yield from _records(inner[key], name if shares_a_column else key)


def _is_a_record(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and all(map(_is_flat, value.values()))
        and not _holds_plain_lists(value)
    )


def _holds_plain_lists(value: dict[str, Any]) -> bool:
    return all(isinstance(one, list) and _is_flat(one) for one in value.values())


def _within(name: str, key: str) -> str:
    return f"{name}.{key}" if name else key
