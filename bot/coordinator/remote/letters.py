"""What one process sends another."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, RootModel, TypeAdapter

from bot.engine.phase import Move
from bot.messages.panels import Button, Deadline, Item, Panel, Reply, Tone
from bot.messages.text import Text

_CONFIG = ConfigDict(defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")


class MoveLetter(BaseModel):
    model_config = _CONFIG

    game: str
    step: int
    """The phase that the game was in. A DM that waits must not land in a later one."""
    move: Move
    sender: str
    """The address for the reply."""


class ReplyLetter(BaseModel):
    model_config = _CONFIG

    letter: str
    """The id of the one that it answers."""
    person: str
    reply: Reply


class _Body(RootModel[MoveLetter | ReplyLetter]):
    model_config = _CONFIG


def read_letter(body: str) -> MoveLetter | ReplyLetter:
    if body.startswith('{"is":'):
        return _Body.model_validate(json.loads(body, object_hook=_from_0_1_0)).root
    return _Body.model_validate_json(body).root


def _from_0_1_0(part: dict[str, Any]) -> object:
    """It named each part's class, and gave a panel as its constructor's arguments."""
    match part.pop("is"):
        case "Answer":
            return {**part, "letter": part["errand"]}
        case "Tone":
            return part["value"]
        case "Panel":
            types = tuple[str, Text, list[Item], Text, Deadline | None, list[Button], bool, Tone]
            return Panel(*TypeAdapter(types).validate_python(list(part.values())[:8]))
    return part
