"""What is saved of a game's messages, so that a restart neither loses nor doubles one."""

import hashlib
from dataclasses import dataclass

from pydantic import TypeAdapter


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


POSTS = TypeAdapter(dict[str, Post])


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
