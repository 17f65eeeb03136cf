"""A patch that makes discord.py's record of each channel's rate limits cheaper to maintain."""

from discord.http import HTTPClient

from bot.ports.timekeeper import Timekeeper
from bot.recent import Throttle

_SWEEP = "_try_clear_expired_ratelimits"
_SECONDS_BETWEEN = 10


def sweep_seldom(http: HTTPClient, time: Timekeeper) -> None:
    """Make discord.py clear its expired rate-limit buckets at most once every ten seconds.

    By default it looks through every bucket whenever it makes one, which costs more as games
    multiply, and it has no setting for this. A version without the private method is left as it is.
    """
    sweep, pace = getattr(http, _SWEEP, None), Throttle(1, _SECONDS_BETWEEN)
    if sweep:
        setattr(http, _SWEEP, lambda: pace.allows(_SWEEP, time.now()) and sweep())
