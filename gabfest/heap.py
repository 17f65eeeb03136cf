"""Giving the heap's free memory back to the system, where the C library is glibc.

Games and socket reads come and go, and leave holes in the heap that glibc would keep for ever.
"""

import ctypes
import platform

from bot.ports.timekeeper import Timekeeper

_M_ARENA_MAX = -8
_TRIM_EVERY = 10


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def use_one_heap() -> None:
    """Stop each thread from having a heap of its own, since only the first is fully trimmed."""
    if libc := _glibc():
        libc.mallopt(_M_ARENA_MAX, 1)


async def trim_the_heap(time: Timekeeper) -> None:
    """Return the heap's free memory to the system at the start, and every few seconds after."""
    libc = _glibc()
    while True:
        if libc:
            libc.malloc_trim(0)
        await time.sleep(_TRIM_EVERY)
