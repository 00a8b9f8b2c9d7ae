"""Limits on how much is asked at once, so that no player starves the rest and no queue grows without end."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.play.base.refusals import BusyError, Why

TAPS_PER_WINDOW = 300
WINDOW_SECONDS = 30
MAX_AT_ONCE_PER_PLAYER = 8
# The limit is high so that a crowd at midnight waits instead of being refused. Waiting is cheap: a request
# takes a few kilobytes, and is deferred before Discord's deadline.
MAX_AT_ONCE = 2000


class Gate:
    def __init__(self, timer: Callable[[], float] = time.perf_counter) -> None:
        self._windows: TTLCache[int, list[int]] = TTLCache(100_000, WINDOW_SECONDS, timer)
        self._inside: Counter[int] = Counter()
        self._total = 0
        self._closed = False

    @contextmanager
    def admit(self, player_id: int) -> Iterator[None]:
        """Hold a place for one request, or raise `BusyError`."""
        # Counted in place: storing a new count would restart the window.
        taps = self._windows.setdefault(player_id, [0])
        taps[0] += 1
        if self._closed:
            raise BusyError(Why.RESTARTING)
        if taps[0] > TAPS_PER_WINDOW or self._inside[player_id] >= MAX_AT_ONCE_PER_PLAYER:
            raise BusyError(Why.TOO_FAST)
        if self._total >= MAX_AT_ONCE:
            raise BusyError(Why.BUSY)
        self._inside[player_id] += 1
        self._total += 1
        try:
            yield
        finally:
            self._inside[player_id] -= 1
            self._total -= 1
            if not self._inside[player_id]:
                del self._inside[player_id]

    def close(self) -> None:
        self._closed = True
