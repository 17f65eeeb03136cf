"""Text for property tests: any Unicode at all, and plenty of what tends to break a parser."""

from hypothesis import strategies as st

_AWKWARD = [
    *"\x00\ud800\udfff\u0301\u0316\u0f73\u200b\u200d\u200f\u202e\u2028\ufeff\ufe0f\u20e3",
    *"\u05d0\u0663\ufdfa\u0130ßǅ²½①'’\"<>:.,;|=-&\n\r\t ",
    "9" * 30,
    "\u0301\u0316" * 20,
]


def any_text(*pieces, most=20):
    """The parser's own `pieces` are mixed in, so that some of it gets past the first check."""
    characters = st.text(st.characters(exclude_categories=()), max_size=4)
    parts = st.sampled_from(pieces) | st.sampled_from(_AWKWARD) | characters
    return st.lists(parts, max_size=most).map("".join)
