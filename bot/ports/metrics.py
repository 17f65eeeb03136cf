"""The interface through which the bot reports its metrics."""

from typing import Protocol


class PlatformStats(Protocol):
    """The current state of one platform, for the metrics to report."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def live_games(self) -> int: ...

    @property
    def backlog(self) -> int:
        """The number of posts, edits and DMs that are waiting to be sent."""


class Metrics:
    """A metrics recorder that counts nothing. The program has another that serves Prometheus."""

    def __init__(self) -> None:
        self.stats: dict[str, PlatformStats] = {}

    def standing_by(self, platform: str, *, waiting: bool) -> None:
        """Record whether this process is waiting while another process serves the platform."""

    def serving(self, platform: str, stats: PlatformStats) -> None:
        self.stats = {**self.stats, platform: stats}  # Another thread may be reading it.

    def moved(self, platform: str, kind: str, seconds: float | None = None) -> None:
        """Count a player's move. `seconds` is how long its answer took, if it gets one."""

    def platform_error(self, platform: str) -> None:
        return
