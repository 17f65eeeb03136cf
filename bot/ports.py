"""What the bot needs from a chat platform and from a database."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.events import Place
from bot.panels import Panel


class ChatError(Exception):
    """A call failed in a way that may pass, so it is tried again."""


class ChannelLostError(ChatError):
    """The bot cannot post there. The message tells a player how to put that right."""


class MessageLostError(ChatError):
    """The message was deleted, or can no longer be edited."""


class BlockedError(ChatError):
    """The platform will never take this message: a filter caught it, or the DMs are closed."""


class Chat(ABC):
    """A platform, as the coordinator sees it."""

    platform: str
    default_preset = "party"
    drops_reactions = False
    """Reactions can go missing without notice, so each jury is read back at its close."""
    ranks_every_game = False

    @abstractmethod
    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        """Return the new message's id. Two posts with one nonce should make one message."""

    @abstractmethod
    async def edit(self, place: Place, message: str, panel: Panel) -> None: ...

    @abstractmethod
    async def whisper(self, person: str, panel: Panel) -> None:
        """Send a DM."""

    @abstractmethod
    async def offer_thumbs(self, place: Place, message: str) -> None:
        """Put both thumbs on a message, so that a vote is one tap."""

    @abstractmethod
    async def read_thumbs(self, place: Place, message: str) -> Mapping[str, Sequence[str]]:
        """Each person's thumbs as they stand now, leaving out bots."""


class StoreError(Exception):
    """The database could not be used. The message is safe to show and to log."""


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    place: Place
    game: str
    state: str
    posts: str


@dataclass(frozen=True, slots=True)
class Placing:
    """How one person did in one game: `points` for the leaderboard, `score` in the game itself."""

    player: str
    name: str
    points: int
    won: bool
    score: int


@dataclass(frozen=True, slots=True)
class Result:
    """A game that has ended. An unranked one has no placings, but can still be replayed."""

    game: str
    options: str
    finished_at: float
    placings: tuple[Placing, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: str
    name: str
    points: int
    wins: int
    games: int


class Store(Protocol):
    async def save(
        self, game: SavedGame, seen: Mapping[str, Sequence[str]], result: Result | None
    ) -> None:
        """Write all three in one transaction. A game's result is recorded only once."""

    async def remove(self, game_id: str) -> None: ...

    async def set_aside(self, game_id: str) -> None:
        """Keep a game that cannot be played on, but never load it again."""

    async def saved_games(self, platform: str) -> list[SavedGame]: ...

    async def seen_cards(self, community: str) -> dict[str, list[str]]: ...

    async def result(self, community: str, game_id: str) -> Result | None: ...

    async def standings(
        self, community: str, *, game: str | None, since: float, top: int, asker: str = ""
    ) -> list[Standing]:
        """The first `top` rows, and the asker's own wherever it lies."""
