"""The store's interface for keeping the leaderboard fair: the weekly limit, and voided games."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class RankedGame:
    """A finished game that is on the leaderboard, or was until it was voided."""

    id: str
    game: str
    channel: str
    finished_at: float
    winners: tuple[str, ...]
    others: tuple[str, ...]
    """The names of the players who did not win."""
    is_void: bool


class Board(Protocol):
    async def victories_since(self, community: str, since: float) -> list[str]:
        """Return a key for each point that has been given since a time.

        A key stands for one player beating another. Voided games count, as they may be restored.
        """

    async def forget_victories(self, before: float) -> None: ...

    async def latest_games(
        self, community: str, channels: Collection[str], most: int
    ) -> list[RankedGame]:
        """Return the latest games in these channels, voided ones too, newest first."""

    async def game(self, community: str, result: str) -> RankedGame | None: ...

    async def void(self, community: str, result: str) -> None:
        """Take a game's points off the leaderboard, and keep them so that they can be restored."""

    async def restore(self, community: str, result: str) -> None: ...

    async def first_game_at(self, community: str) -> float | None:
        """Return when the community's first ranked game finished, if it has had one."""

    async def channels_played_in(self, community: str, since: float, until: float) -> list[str]:
        """Return the channels that had ranked games between two times, the busiest first."""
