"""Keeping a process that runs for months small."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# Above a frame: fresh pages from the system for each one would cost more than drawing it.
_LARGE_BYTES = 2_000_000


def settle_memory() -> None:
    """Call once everything that stays for good is loaded."""
    # With that out of the way, full collections are short and frequent, and the cycles that
    # discord.py's messages and views leave behind do not pile up.
    gc.collect()
    gc.freeze()
    gc.set_threshold(700, 5, 3)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # It would come to serve large blocks from its heap, where they leave holes that it cannot give back.
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BYTES)
        # It would give each thread a heap of its own, though Python runs one at a time.
        mallopt(_M_ARENA_MAX, 1)
