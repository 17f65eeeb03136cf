"""The room's secrets and its lock, which are kept in a file so that they outlast a restart."""

import hashlib
import os
import secrets
from functools import partial
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from bot.messages.refusal import Refusal

_MOST_REMEMBERED = 1000
new_secret = partial(secrets.token_urlsafe, 16)


def player_id(cookie: str) -> str:
    """Return the id of whoever holds a cookie. The id is public, and does not give the cookie."""
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:16]


class Keys(BaseModel):
    room: str = Field(default_factory=new_secret)
    host: str = Field(default_factory=new_secret)
    is_locked: bool = False
    was_open_to_the_network: bool = False
    admitted: list[str] = []
    """The ids of those who have joined, and so may come back to a locked room."""
    removed: dict[str, str] = {}
    """The names, by id, of those whom the host has put out and has not let back."""

    def admit(self, player: str) -> None:
        self.admitted = [*self.admitted, player][-_MOST_REMEMBERED:]


def read_keys(path: Path) -> Keys:
    try:
        return Keys.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return Keys()
    except (OSError, ValidationError):
        fix = "Delete it, and the room gets new addresses."
        raise Refusal("bad_room", f"I cannot read {path}. {fix}") from None


def save_keys(keys: Keys, path: Path) -> None:
    draft = path.with_suffix(".tmp")
    try:
        with open(draft, "w", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
            file.write(keys.model_dump_json())
        draft.replace(path)
    except OSError as error:
        text = (
            f"I cannot write {path}: {error.strerror}. Start me in a folder that you can write to."
        )
        raise Refusal("bad_room", text) from None
