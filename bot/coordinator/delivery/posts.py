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
    """The token that identifies every try at sending the panel. It is saved before the first."""
    since: float = 0
    """The time at which the post was given its nonce."""
    message: str | None = None
    """The message's id. It stays None if the platform would not take the panel in any form."""
    digest: str = ""
    """The digest of the panel as the channel shows it, or empty until the panel is sent."""
    thumbs: bool = False
    closed: Panel | None = None
    """The panel's final form, kept from when the game stops drawing it until it is edited."""
    channel: str = ""
    """The message's channel, set only for a thread's card, which is not where the game is."""
    replaces: str | None = None
    """The id of the message that showed the panel before it moved down, until that is deleted."""
    position: Annotated[int, Field(exclude=True)] = 0
    """How many messages the channel had been seen to get when this one was posted."""


POSTS = TypeAdapter(dict[str, Post], config=ConfigDict(defer_build=True))


def hash_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()


def digest_of(panel: Panel) -> str:
    """Return a hash of what a panel shows.

    Fields at their defaults are left out, so adding a field to a block changes no digest.
    """
    drawn = json.dumps([panel.tone.value, panel.thumbs, panel.blocks], default=_as_json)
    return _FORMAT + hash_of(drawn)


def _as_json(part: Any) -> object:
    if isinstance(part, Bold | Typed):
        return spans(part)
    return {f.name: value for f in fields(part) if (value := getattr(part, f.name)) != f.default}
