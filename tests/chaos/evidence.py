"""All that is known of one game: what its players were told, and what was saved."""

from dataclasses import dataclass, field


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
class Dm:
    """A DM that a player sent, and the bot's DMs to them since."""

    player: str
    bot_was_down: bool
    answers: list[str]


@dataclass(slots=True)
class Records:
    """What the database keeps of a game that is over."""

    results: dict[str, dict[str, int]] = field(default_factory=dict)
    """The scores on the leaderboard, by result. A night has several results."""
    voided: dict[str, int] = field(default_factory=dict)
    solo_scores: list[int] = field(default_factory=list)
    entries: list[tuple[str, str]] = field(default_factory=list)
    """The author and the text of each."""


@dataclass(slots=True)
class Evidence:
    platform: str
    channel: str
    replies: list[Reply]
    thumbs: list[Thumb]
    dms: list[Dm]
    posts: list[Post]
    on_show: list[str]
    """The text of the channel's messages at the end."""
    saves: list[Saved]
    records: Records
    starts: list[float]
    """When the bot was started, each time."""
    hidden: str = ""
    """The word that marks the entry which a moderator hid, if one did."""
    is_voided: bool = False
