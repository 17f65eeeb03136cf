"""What the bot can report of itself."""

from typing import Protocol


class PlatformStats(Protocol):
    """One platform, as it is now."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def live_games(self) -> int: ...

    @property
    def backlog(self) -> int:
        """Posts, edits and DMs that are waiting to be sent."""


class Metrics:
    """This one counts nothing. The program has one that serves Prometheus."""

    def __init__(self) -> None:
        self.stats: dict[str, PlatformStats] = {}

    def standing_by(self, platform: str, *, waiting: bool) -> None:
        """Another process is serving it, or has now stopped."""

    def serving(self, platform: str, stats: PlatformStats) -> None:
        self.stats = {**self.stats, platform: stats}  # Another thread may be reading it.

    def moved(self, platform: str, kind: str, seconds: float | None = None) -> None:
        """`seconds` is how long its answer took, if it gets one."""

    def platform_error(self, platform: str) -> None:
        return
