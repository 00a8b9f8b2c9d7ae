"""Work that nobody is waiting for."""

import asyncio
import contextlib
import contextvars
import logging
from collections.abc import Awaitable, Callable

from bot.play.base.refusals import BusyError

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def start(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Start `work`, unless work of that name is under way. A failure is logged and stops nothing else."""
        if name not in self._tasks:
            # In a context of its own, so that it is no part of the request that happened to set it off.
            self._tasks[name] = contextvars.Context().run(asyncio.create_task, self._run(name, work))

    async def finished(self) -> None:
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await self.finished()

    async def _run(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        try:
            with contextlib.suppress(BusyError):
                await work()
        except Exception:
            log.exception("Background work failed: %s", name)
        finally:
            del self._tasks[name]
