"""The rate limiter that every command and move goes through."""

import weakref

from bot.recent import Throttle


class Key:
    pass


def test_a_key_is_held_back_for_its_whole_period_and_is_then_forgotten():
    throttle, busy, idle = Throttle(2, 10), Key(), Key()
    is_kept = weakref.ref(idle)
    assert throttle.allows(busy, 0)
    assert throttle.allows(idle, 1)
    del idle
    assert throttle.allows(busy, 9)
    assert not throttle.allows(busy, 9.5)
    assert throttle.allows("a newcomer", 11)
    assert is_kept() is None
    assert throttle.allows(busy, 12)
    assert not throttle.allows(busy, 13)
