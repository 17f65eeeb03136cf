"""The store's interface for the results and the writing of games that are over."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.ports.events import Place


@dataclass(frozen=True, slots=True)
class Placing:
    """How one person did in one game: `points` for the leaderboard, `score` in the game itself."""

    player: str
    name: str
    points: int
    won: bool
    score: int


@dataclass(frozen=True, slots=True)
class Honour:
    """An award or a night's title that a player won. `game_id` is the id of the table."""

    game_id: str
    player: str
    name: str
    title: str


def group_of(players: Collection[str]) -> str:
    """Return the key under which a group's score is stored, in a game that they play together."""
    return " ".join(sorted(players))


@dataclass(frozen=True, slots=True)
class Result:
    """A game that has ended. An unranked one has no placings, but can still be replayed."""

    id: str
    game: str
    options: str
    finished_at: float
    placings: tuple[Placing, ...] = ()
    solo: tuple[tuple[str, int], ...] = ()
    """A solo game's player or group, and the score, which counts only towards their best."""
    honours: tuple[Honour, ...] = ()
    channel: str = ""
    """The parent channel of a game in a public thread. Empty means the table's own place."""
    victories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each player, a key for each of their points, which says whom they beat to get it."""


@dataclass(frozen=True, slots=True)
class Record:
    """A stored entry. Its reference is its table's id, round and number, with dots between."""

    reference: str
    game: str
    chapter: str
    set_words: str
    player: str
    name: str
    text: str
    points: int
    votes: int
    channel: str = field(default="", compare=False)
    """The channel in which the entry was written. The store fills it in."""
    brief: str = ""
    sum: str = ""
    """How the points were made, such as "3 votes + 5 words = 40", where votes decided."""


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: str
    name: str
    points: int
    wins: int
    games: int


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's record in one game."""

    game: str
    games: int
    wins: int
    best_score: int


class History(Protocol):
    """The results and writing of games that are over."""

    async def result(self, community: str, game_id: str) -> Result | None: ...

    async def scores_in(self, community: str, result: str) -> dict[str, int]:
        """Return each player's score in a finished game, or nothing if the game was unranked."""

    async def standings(
        self,
        community: str,
        *,
        game: str | None,
        since: float,
        top: int,
        asker: str = "",
        until: float | None = None,
        channels: Collection[str] | None = None,
        without: Collection[str] = (),
    ) -> list[Standing]:
        """Return the first `top` rows and the asker's own, from these channels or else from all.

        The players in `without` are left out, and take no rank.
        """

    async def result_channels(self, community: str) -> dict[str, bool]:
        """Return each channel that has results, and whether it was open to all at the time."""

    async def channels_of_unknown_parent(self, community: str) -> list[str]:
        """Return the channels that have entries, and whose parent has not been recorded yet."""

    async def honours(
        self,
        community: str,
        *,
        game_id: str = "",
        player: str = "",
        channels: Collection[str] | None = None,
    ) -> list[Honour]:
        """Return the honours won at one table, or those won by one player."""

    async def bests(self, community: str, player: str) -> dict[str, int]:
        """Return a player's best score in each solo game."""

    async def best_runs(self, community: str, game: str, player: str) -> dict[str, int]:
        """Return the best score in a game of each group that a player has played in."""

    async def last_winners(
        self, community: str, game: str, channels: Collection[str]
    ) -> dict[str, str]:
        """Return the names, by id, of those who last won `game` in these channels."""

    async def last_holders(
        self, community: str, title: str, channels: Collection[str]
    ) -> dict[str, str]:
        """Return the names, by id, of those who last won the honour `title` in these channels."""

    async def tallies(
        self, community: str, player: str, channels: Collection[str] | None = None
    ) -> list[Tally]: ...

    async def records(self, community: str, under: str) -> list[Record]:
        """Return the entries whose reference is or starts with `under`, in the order written.

        `under` can name one entry, a round or a table.
        """

    async def latest(self, place: Place, most: int, containing: str = "") -> list[Record]:
        """Return the newest entries from a channel and its threads that contain some text."""

    async def best_loved(
        self,
        community: str,
        most: int,
        player: str = "",
        outside: Collection[str] = (),
        during: tuple[float, float] | None = None,
    ) -> list[Record]:
        """Return the entries with the most votes, leaving out those from the channels `outside`."""

    async def place_of(self, reference: str) -> Place | None:
        """Return where an entry was written, or None if it is not stored."""

    async def messages_showing(self, platform: str, player: str) -> list[tuple[Place, str]]:
        """Return the game messages that quote a person, or that name them in a running game."""

    async def expire(self, community: str, before: float) -> None:
        """Erase the writing from before the time `before`, and any game that was set aside."""

    async def hide(self, community: str, reference: str) -> list[tuple[Place, str]]:
        """Delete an entry, and return the messages that quote it."""

    async def forget(self, platform: str, player: str, installed: Collection[str]) -> None:
        """Erase a player's results and writing on a platform.

        Their saved games that are set aside or not `installed` go too, since none can be edited.
        """
