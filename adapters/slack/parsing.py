"""Turning Slack's spelling of text and emoji back into what a person typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.ports.events import DOWN, UP, DirectMessage, Person, Place

THUMBS = {"+1": UP, "-1": DOWN}
_OTHER_NAMES = {"thumbsup": "+1", "thumbsdown": "-1"}
_SAID_BY_A_PERSON = (None, "file_share", "thread_broadcast", "me_message")
_PACKS = (".csv", ".tsv", ".json", ".xlsx", ".xls", ".ods")
_EMOJI_NAME = re.compile(r":[\w+'-]{1,100}:(?::skin-tone-\d:)?")
_WRAPPED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def typed(text: str) -> str:
    """Turn Slack's links, mentions and escapes back into the text that a person typed.

    Links are unwrapped first, because a typed "<b>" arrives escaped and must stay as it is.
    """
    unwrapped = _WRAPPED.sub(_label, text)
    return unwrapped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def typed_in(message: Mapping[str, Any]) -> str:
    """Return a message's text, still in Slack's spelling but with each emoji as itself."""
    emoji = dict(_emoji_in(message.get("blocks", [])))
    text = _EMOJI_NAME.sub(lambda name: emoji.get(name[0], name[0]), message.get("text", ""))
    return text.strip()


def _emoji_in(parts: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    """Yield each emoji's name and its characters. A workspace's own emoji has only a name."""
    for part in parts:
        if part.get("type") == "emoji" and part.get("unicode"):
            tone = f":skin-tone-{part['skin_tone']}:" if part.get("skin_tone") else ""
            characters = "".join(chr(int(code, 16)) for code in part["unicode"].split("-"))
            yield f":{part['name']}:{tone}", characters
        yield from _emoji_in(part.get("elements", []))


def direct_message(
    person: Person, message: Mapping[str, Any], edited_at: str = ""
) -> DirectMessage:
    """Turn a DM into an event, which is the same whether it was heard live or read back."""
    first, edited_at = message["ts"], message.get("edited", {}).get("ts", edited_at)
    return DirectMessage(
        person,
        typed(typed_in(message)),
        sent_at=float(edited_at or first),
        first_sent_at=float(first),
        id=f"{message['channel']}/{first}/{edited_at}",
    )


def is_by_a_person(message: Mapping[str, Any]) -> bool:
    return not message.get("bot_id") and message.get("subtype") in _SAID_BY_A_PERSON


def pack_in(message: Mapping[str, Any], text: str) -> Mapping[str, Any] | None:
    """Return the message's attached file that is meant as a pack, or None.

    A file counts if it has a pack's extension. Any other counts only if it is not a picture, a
    sound or a video, and the message says nothing but perhaps "packs".
    """
    alone = not text.strip().removeprefix("packs")
    for file in message.get("files", ()):
        name, kind = file.get("name", ""), file.get("mimetype", "").partition("/")[0]
        if name.lower().endswith(_PACKS) or (alone and kind not in ("image", "audio", "video")):
            return dict(file)
    return None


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
    """Return the thumb that a reaction stands for, with its skin tone, or None for any other."""
    name, _, tone = reaction.partition("::")
    way = THUMBS.get(_OTHER_NAMES.get(name, name))
    return way and way + tone


def typed_command(text: str) -> str:
    """Decode a command's text as `typed` does, but leave each mention as a user id.

    A mention's label is a handle that nobody sees.
    """
    return typed(re.sub(r"<(@\w+)(?:\|[^<>]*)?>", r"&lt;\1&gt;", text))


def is_a_dm(place: Place) -> bool:
    return place.channel.startswith("D")
