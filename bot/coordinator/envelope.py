"""What one process sends another, and its spelling as JSON."""

import json
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any

from bot.events import Person
from bot.games.phase import Move
from bot.panels import Button, Choice, Deadline, Field, Form, Panel, Reply, Tone
from bot.text import Bold, Typed


@dataclass(frozen=True, slots=True)
class Errand:
    game: str
    step: int
    """The phase that the game was in. A DM that waits must not land in a later one."""
    move: Move
    sender: str
    """The address for the answer."""


@dataclass(frozen=True, slots=True)
class Answer:
    errand: str
    person: str
    reply: Reply


_PARTS = (Move, Person, Panel, Form, Button, Choice, Deadline, Field, Tone, Typed, Bold)
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Errand, Answer, *_PARTS)}


def sealed(message: Errand | Answer) -> str:
    return json.dumps(message, default=_spelled)


def unsealed(body: str) -> Errand | Answer:
    message: Errand | Answer = json.loads(body, object_hook=_built)
    return message


def _spelled(part: Any) -> dict[str, Any]:
    names = ["value"] if isinstance(part, Enum) else [field.name for field in fields(part)]
    return {"is": type(part).__name__, **{name: getattr(part, name) for name in names}}


def _built(spelled: dict[str, Any]) -> Any:
    return _KINDS[spelled.pop("is")](**{name: _tuples(part) for name, part in spelled.items()})


def _tuples(part: object) -> object:
    return tuple(map(_tuples, part)) if isinstance(part, list) else part
