"""What is saved of a game's messages, so that a restart neither loses nor doubles one."""

import hashlib
import json
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter

from bot.messages.panels import Panel
from bot.messages.text import Bold, Typed, spans

UNKNOWN = "unknown"
_FORMAT = "2-"


@dataclass(slots=True)
class Post:
    nonce: str = ""
    """Saved before the panel is first sent, so that every try at sending it has the same one."""
    since: float = 0
    """When it was given the nonce."""
    message: str | None = None
    """None once sent, if the platform would not take the panel in any form."""
    digest: str = ""
    """Of the panel as the channel shows it. Empty until it is sent."""
    thumbs: bool = False
    closed: Panel | None = None
    """How it is to be left, once the game no longer draws it and until it has been edited."""
    channel: str = ""
    """Only for a thread's card, which is not where the game is."""
    replaces: str | None = None
    """The message that it had before it moved down, until that is deleted."""
    position: Annotated[int, Field(exclude=True)] = 0
    """How many messages the channel had been seen to get when this one was posted."""


POSTS = TypeAdapter(dict[str, Post], config=ConfigDict(defer_build=True))


def hash_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()


def digest_of(panel: Panel) -> str:
    """Of what is drawn. Fields at their defaults are left out, so a new one changes no digest."""
    drawn = json.dumps([panel.tone.value, panel.thumbs, panel.blocks], default=_as_json)
    return _FORMAT + hash_of(drawn)


def _as_json(part: Any) -> object:
    if isinstance(part, Bold | Typed):
        return spans(part)
    return {f.name: value for f in fields(part) if (value := getattr(part, f.name)) != f.default}
