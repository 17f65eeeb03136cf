"""A patch that makes discord.py's record of each channel's rate limits small and cheap to keep."""

import asyncio

from discord.http import HTTPClient, Ratelimit

from bot.ports.timekeeper import Timekeeper
from bot.recent import Throttle

_SWEEP = "_try_clear_expired_ratelimits"
_SECONDS_BETWEEN = 5


def sweep_spent_buckets(http: HTTPClient, time: Timekeeper) -> None:
    """Make discord.py drop, every few seconds, the rate-limit buckets that no longer limit a call.

    By default it keeps each for five minutes, and looks through them all whenever it makes one. It
    has no setting for this. A version without the private method is left as it is.
    """
    pace = Throttle(1, _SECONDS_BETWEEN)

    def sweep() -> None:
        if pace.allows(_SWEEP, time.now()):
            for key in [key for key, bucket in http._buckets.items() if _is_spent(bucket)]:
                del http._buckets[key]

    if hasattr(http, _SWEEP):
        setattr(http, _SWEEP, sweep)


def _is_spent(bucket: Ratelimit) -> bool:
    """Return True if a bucket's limit has been reset, and no call has needed it for a while."""
    idle_for = asyncio.get_running_loop().time() - bucket._last_request
    is_in_use = bucket.outgoing or bucket._pending_requests or idle_for < _SECONDS_BETWEEN
    return not is_in_use and (bucket.expires is None or bucket.is_expired())
