"""All that is known of one game: what its players were told, and what was saved."""

from dataclasses import dataclass


@dataclass(slots=True)
class Saved:
    number: int
    """From 1, in its channel."""
    game: str
    state: dict
    posts: dict
    at: float


@dataclass(slots=True)
class Reply:
    """A private reply, and the move that it answers."""

    player: str
    verb: str
    arg: str
    text: str
    made_in: int
    """The number of the save from which the move was chosen."""
    sent_at: float
    words: str
    came_after: int
    """That of the last save committed, at the instant when the reply arrived."""


@dataclass(slots=True)
class Thumb:
    player: str
    panel: str
    step: int
    at: float


@dataclass(slots=True)
class Post:
    """A message as it was first posted."""

    nonce: str
    title: str


@dataclass(slots=True)
class Evidence:
    platform: str
    channel: str
    replies: list[Reply]
    thumbs: list[Thumb]
    posts: list[Post]
    saves: list[Saved]
    results: dict[str, dict[str, int]]
    """The scores on the leaderboard, by result."""
