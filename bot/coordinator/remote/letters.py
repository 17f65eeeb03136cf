"""What one process sends another, and its spelling as JSON."""

import json
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any

from bot.engine.phase import Move
from bot.messages.panels import Button, Choice, Deadline, Field, Form, Panel, Reply, Tone
from bot.messages.text import Bold, Typed
from bot.ports.events import Person


@dataclass(frozen=True, slots=True)
class MoveLetter:
    game: str
    step: int
    """The phase that the game was in. A DM that waits must not land in a later one."""
    move: Move
    sender: str
    """The address for the answer."""


@dataclass(frozen=True, slots=True)
class ReplyLetter:
    errand: str
    person: str
    reply: Reply


_PARTS = (Move, Person, Panel, Form, Button, Choice, Deadline, Field, Tone, Typed, Bold)
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (MoveLetter, ReplyLetter, *_PARTS)}
_KINDS |= {"Errand": MoveLetter, "Answer": ReplyLetter}


def serialise(message: MoveLetter | ReplyLetter) -> str:
    return json.dumps(message, default=_spelled)


def deserialise(body: str) -> MoveLetter | ReplyLetter:
    message: MoveLetter | ReplyLetter = json.loads(body, object_hook=_built)
    return message


def _spelled(part: Any) -> dict[str, Any]:
    names = ["value"] if isinstance(part, Enum) else [field.name for field in fields(part)]
    return {"is": type(part).__name__, **{name: getattr(part, name) for name in names}}


def _built(spelled: dict[str, Any]) -> Any:
    return _KINDS[spelled.pop("is")](**{name: _tuples(part) for name, part in spelled.items()})


def _tuples(part: object) -> object:
    return tuple(map(_tuples, part)) if isinstance(part, list) else part
