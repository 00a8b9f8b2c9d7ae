"""Keeping a process that runs for months small."""

import asyncio
import contextlib
import gc
import multiprocessing
from multiprocessing import resource_tracker

from babel import localedata

from bot.play.base.room import GLIBC, give_back_free_memory
from bot.render.paint.scenery import forget_pictures

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# Blocks of this size or more come straight from the system and go back to it when freed. The limit is above
# the size of a board's picture, since getting fresh pages for each would take longer than drawing it.
_LARGE_BYTES = 2_000_000
_TRIM_SECONDS = 10


def settle_memory() -> None:
    """Call once everything that stays for good is loaded."""
    # Freezing hides the long-lived objects from the collector, so a full collection is quick and can run
    # often. That keeps the reference cycles in discord.py's messages and views from piling up.
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000, 3, 2)
    if GLIBC:
        mallopt = GLIBC.mallopt
        # By default glibc raises this threshold as it runs, and then puts large blocks on its heap. Freeing
        # them there leaves holes that it cannot give back to the system.
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BYTES)
        # By default glibc gives each thread its own heap. That wastes memory, as Python runs one at a time.
        mallopt(_M_ARENA_MAX, 1)


def release_memory() -> None:
    """Give back what only play needs. The next board draws its parts again.

    This is for `Worker.when_idle`, during which no solver can start.
    """
    # multiprocessing starts a helper of 6 MB with any child, and has no public way to end it. Ending it waits
    # for the children, and the next child starts another.
    if not multiprocessing.active_children():
        with contextlib.suppress(AttributeError, OSError):
            resource_tracker._resource_tracker._stop()  # type: ignore[attr-defined]
    forget_pictures()
    localedata.clear_caches()
    gc.collect()
    give_back_free_memory()


async def keep_memory_small() -> None:
    """A busy bot is never idle, so it gives back what it can now and then."""
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        give_back_free_memory()
