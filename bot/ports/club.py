"""The store's interface for the Daily's results, RSVPs and requests for reminders."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class DailyResult:
    """How far one person has got with one day's puzzles."""

    player: str
    name: str
    day: int
    """The Daily's number."""
    marks: str = ""
    """One letter for each puzzle that the player has finished, which says how it went."""
    points: int = 0
    hints: int = 0
    heard: bool = False
    """Whether the player has heard the current puzzle aloud. `hints` is also for that puzzle."""
    shared: bool = False
    channel: str = ""
    """The channel in which the player began this day's puzzles."""
    guesses: int = 0
    """How many guesses the player has made in the day, right or wrong."""


@dataclass(frozen=True, slots=True)
class DailyRecord:
    """One person's running totals, so that nothing has to look through their days."""

    player: str
    name: str = ""
    points: int = 0
    days: int = 0
    streak: int = 0
    best_streak: int = 0
    streak_day: int = 0
    """The last day that counted towards the streak."""
    forgiven_day: int = 0


@dataclass(frozen=True, slots=True)
class DailyStanding:
    rank: int
    player: str
    name: str
    points: int
    days: int


class Daily(Protocol):
    """The stored results, totals and streaks of the Daily."""

    async def results_of(self, platform: str, player: str, day: int) -> dict[str, DailyResult]:
        """Return how far a person has got with a day's puzzles, by community."""

    async def communities_of(self, platform: str, player: str) -> list[str]:
        """Return the communities in which a person has played the Daily."""

    async def mark_spent(self, platform: str, player: str, since_day: int) -> None:
        """Mark each day from `since_day` that a person has begun, so that they cannot replay it."""

    async def is_spent(self, platform: str, player: str, day: int) -> bool:
        """Return True if a person had begun this day's puzzles before they were erased."""

    async def forget_spent(self, before_day: int) -> None: ...

    async def results_on(self, community: str, day: int) -> list[DailyResult]: ...

    async def last_day_played(self, community: str) -> int: ...

    async def record(self, community: str, player: str) -> DailyRecord:
        """Return a player's running totals, which are empty if they have not played."""

    async def save(
        self, community: str, result: DailyResult, records: Sequence[DailyRecord] = ()
    ) -> None:
        """Save a day's result and the updated totals in one transaction."""

    async def standings(
        self,
        community: str,
        days: range | None,
        top: int,
        asker: str = "",
        channel: str | None = None,
        without: Collection[str] = (),
    ) -> list[DailyStanding]:
        """Return the Daily's first `top` standings and the asker's own, over `days` or all time.

        With a `channel`, other people's days count only if they were played there.
        """


@dataclass(frozen=True, slots=True)
class Reminder:
    """One person's request to be reminded of a channel's scheduled games."""

    channel: str
    player: str
    no_shows: int = 0


class Club(Protocol):
    """The stored RSVPs and requests for reminders."""

    async def coming(self, schedule: str) -> dict[str, str]:
        """Return the names, by id, of the people who are coming to a game, in order of RSVP."""

    async def communities_of_rsvps(self, platform: str, player: str) -> set[str]:
        """Return the communities in which a person has said that they are coming to a game."""

    async def add_rsvp(
        self, community: str, schedule: str, player: str, name: str, now: float
    ) -> None: ...

    async def remove_rsvps(self, schedule: str, player: str = "") -> None:
        """Remove a player's RSVP to a schedule, or everyone's if no player is given."""

    async def reminders(
        self, community: str, *, channel: str = "", player: str = ""
    ) -> list[Reminder]:
        """Return the requests for reminders in one channel, or those made by one player."""

    async def save_reminders(self, community: str, wanted: Sequence[Reminder]) -> None: ...

    async def remove_reminders(
        self, platform: str, channel: str, players: Collection[str]
    ) -> None: ...
