"""In-memory collections of limited size, for recent events, pending values and rate limits."""

import secrets
from collections import OrderedDict
from collections.abc import Hashable
from typing import TypeVar

V = TypeVar("V")


class Recent(OrderedDict[Hashable, V]):
    """A dictionary that forgets its oldest entries."""

    MOST = 5000

    def __setitem__(self, key: Hashable, value: V) -> None:
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > self.MOST:
            self.popitem(last=False)


class Held:
    """Holds values for people while they answer a question, or until they press Undo.

    The oldest are dropped once all of them together pass a size, since some are whole files.
    """

    _MOST_BYTES, _SMALL = 64 * 1024 * 1024, 16 * 1024

    def __init__(self) -> None:
        self._values: OrderedDict[tuple[Hashable, str], tuple[object, int]] = OrderedDict()
        self._bytes = 0

    def keep(self, owner: Hashable, value: object, size: int = 0) -> str:
        token, size = secrets.token_hex(4), max(size, self._SMALL)
        self._values[owner, token] = value, size
        self._bytes += size
        while self._bytes > self._MOST_BYTES:
            self._bytes -= self._values.popitem(last=False)[1][1]
        return token

    def find(self, owner: Hashable, token: str) -> object:
        return self._values.get((owner, token), (None, 0))[0]

    def drop(self, owner: Hashable, token: str) -> None:
        self._bytes -= self._values.pop((owner, token), (None, 0))[1]


class Repeats:
    """Detects repeated events, since a platform may deliver an event more than once."""

    def __init__(self) -> None:
        self._ids: Recent[None] = Recent()

    def is_repeat(self, event_id: Hashable) -> bool:
        repeat = event_id in self._ids
        self._ids[event_id] = None
        return repeat


class Throttle:
    """A rate limiter that allows each key at most `most` attempts in any period of `seconds`."""

    __slots__ = ("_most", "_seconds", "_times")

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: Recent[list[float]] = Recent()

    def allows(self, key: Hashable, now: float) -> bool:
        if (times := self._times.get(key)) is None:
            self._forget_idle_keys(now)
            times = []
        elif len(times) == self._most:
            if now < times[0] + self._seconds:
                return False
            del times[0]
        times.append(now)
        self._times[key] = times
        return True

    def _forget_idle_keys(self, now: float) -> None:
        while self._times and next(iter(self._times.values()))[-1] + self._seconds <= now:
            self._times.popitem(last=False)
