"""Fitting text to a platform's limits, measured as the strictest of them measure it."""

from bot.messages.panels import Form


def size(text: str) -> int:
    """Return the text's length in UTF-16 units, in which most emoji count as two."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def share_out(texts: list[str], room: int) -> list[str]:
    """Fit several texts into one limit. Only the longest are cut, so none crowds out another."""
    fitted = list(texts)
    if size("".join(texts)) <= room:
        return fitted
    for rank, index in enumerate(sorted(range(len(texts)), key=lambda index: size(texts[index]))):
        fitted[index] = fit(texts[index], room // (len(texts) - rank))
        room -= size(fitted[index])
    return fitted


def box_size(form: Form, most: int) -> int:
    """Return how many characters a form's text box should hold, up to `most`.

    That is the form's limit, or more while an overlong draft is being cut down.
    """
    return min(most, max(form.limit, size(form.value)))
