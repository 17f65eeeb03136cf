"""Keeping glibc's heap from filling with holes.

asyncio takes 256 KiB for each read of a socket, then shrinks it to what came. glibc starts by
mapping blocks of that size, but soon moves them to the heap, where each one can leave a hole that
is never filled: about 2 KiB for every game played, without end.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_SMALLEST_MAPPED_BLOCK = 128 * 1024
_SPARE_BYTES = 4 * 1024 * 1024
"""The free bytes that the heap keeps, so that it is not grown and trimmed for every save."""


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_read_buffers_off_the_heap() -> None:
    if libc := _glibc():
        libc.mallopt(_M_MMAP_THRESHOLD, _SMALLEST_MAPPED_BLOCK)
        libc.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)


def give_back_what_is_free() -> None:
    """Return the heap's free memory to the system.

    Unpacking the word lists and migrating the database leave megabytes that nothing uses.
    """
    if libc := _glibc():
        libc.malloc_trim(0)
