"""What one process sends another."""

from pydantic import BaseModel, ConfigDict, RootModel

from bot.engine.phase import Move
from bot.messages.panels import Reply

_CONFIG = ConfigDict(defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")


class MoveLetter(BaseModel):
    model_config = _CONFIG

    game: str
    step: int
    """The game's step when the move was sent, so that a delayed DM lands in no later phase."""
    move: Move
    sender: str
    """The address for the reply."""


class ReplyLetter(BaseModel):
    model_config = _CONFIG

    letter: str
    """The id of the letter that this one answers."""
    person: str
    reply: Reply


class _Body(RootModel[MoveLetter | ReplyLetter]):
    model_config = _CONFIG


def read_letter(body: str) -> MoveLetter | ReplyLetter:
    return _Body.model_validate_json(body).root
