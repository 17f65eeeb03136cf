"""Turning Slack's spelling of text and emoji back into what a person typed."""

import re

from bot.ports.events import DOWN, UP, Place

THUMBS = {"+1": UP, "-1": DOWN}
_OTHER_NAMES = {"thumbsup": "+1", "thumbsdown": "-1"}
_WRAPPED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def typed(text: str) -> str:
    """Unwrap first, then unescape: a typed "<b>" arrives escaped, and must stay as it is."""
    unwrapped = _WRAPPED.sub(_label, text)
    return unwrapped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _label(wrapped: re.Match[str]) -> str:
    target, label = wrapped[1], wrapped[2] or ""
    match target[:1]:
        case "@":
            return f"@{label or 'someone'}"
        case "#":
            return f"#{label or 'channel'}"
        case "!":
            return label or f"@{target[1:]}"
    return label or target


def thumb(reaction: str) -> str | None:
    name, _, tone = reaction.partition("::")
    way = THUMBS.get(_OTHER_NAMES.get(name, name))
    return way and way + tone


def typed_command(text: str) -> str:
    """As `typed`, but a mention keeps its id: the label is a handle that nobody sees."""
    return typed(re.sub(r"<(@\w+)(?:\|[^<>]*)?>", r"&lt;\1&gt;", text))


def is_a_dm(place: Place) -> bool:
    return place.channel.startswith("D")
