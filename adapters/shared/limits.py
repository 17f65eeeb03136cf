"""Fitting text to a platform's limits, measured as the strictest of them measure it."""

from bot.panels import Form


def size(text: str) -> int:
    """Length in UTF-16 units, in which most emoji count as two."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def box_size(form: Form, most: int) -> int:
    """A form's box holds its limit, or more while an overlong draft is being cut down."""
    return min(most, max(form.limit, size(form.value)))
