"""What posts, roles and reminders share: a pace, an outcome, and a request that a stop lets finish."""

import asyncio
import time
from collections.abc import Coroutine
from enum import Enum, auto
from typing import Any, TypeVar

T = TypeVar("T")


class Delivery(Enum):
    SENT = auto()
    NEVER_LEFT = auto()
    UNSURE = auto()
    REFUSED = auto()
    GONE = auto()
    """There is no such channel, role or member."""
    TOO_FAST = auto()


class Pace:
    """Spaces requests evenly, first come first served."""

    def __init__(self, per_second: float) -> None:
        self.per_second = per_second
        self._free_at = float("-inf")

    async def turn(self) -> None:
        now = time.monotonic()
        mine = max(now, self._free_at)
        self._free_at = mine + 1 / self.per_second
        await asyncio.sleep(mine - now)


async def to_the_end(step: Coroutine[Any, Any, T]) -> T:
    """Run a step that a cancellation waits for, so that what was sent is also noted."""
    task = asyncio.create_task(step)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise
