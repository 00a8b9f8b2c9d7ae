"""Timed work. A job is idempotent, and claims in the database whatever must happen once."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from bot import metrics
from bot.play.base.clock import Clock

RETRY = timedelta(seconds=60)

Job = Callable[[], Awaitable[datetime]]
"""Does whatever is due, and returns when more will be."""

# A name of its own, so that a simulated Discord can be told that nobody waits for these.
sleep: Callable[[float], Awaitable[object]] = asyncio.sleep

log = logging.getLogger(__name__)


class Jobs:
    """Runs each job once at the start, which catches up on downtime, and then whenever it is due."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._jobs: dict[str, Job] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._asleep: set[str] = set()
        self._woken: set[str] = set()
        self._context: contextvars.Context | None = None
        self._stopped = False

    def add(self, name: str, job: Job) -> None:
        self._jobs[name] = job

    def start(self) -> None:
        """Run every job now. Calling it again is safe."""
        # Compared with None, since a context in which nothing is set counts as false.
        if self._context is None:
            self._context = contextvars.copy_context()
        self.wake_all()

    def wake_all(self) -> None:
        self.wake(*self._jobs)

    def wake(self, *names: str) -> None:
        """Run jobs ahead of their time, if the jobs have been started."""
        for name in names:
            if name in self._tasks and name not in self._asleep:
                self._woken.add(name)
            elif self._context is not None and not self._stopped:
                if name in self._asleep:
                    self._asleep.remove(name)
                    self._tasks[name].cancel()
                # Not in the context of whoever woke it, which holds their language.
                self._tasks[name] = self._context.copy().run(
                    asyncio.create_task, self._keep_running(name), name=name
                )

    async def stop(self, seconds: float) -> None:
        """Cancel the jobs, and wait at most this long for them to end."""
        self._stopped = True
        for task in self._tasks.values():
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=seconds)

    async def _keep_running(self, name: str) -> None:
        while True:
            self._woken.discard(name)
            due = await self._run(name)
            while name not in self._woken and (now := self._clock()) < due:
                self._asleep.add(name)
                await sleep((due - now).total_seconds())
                self._asleep.remove(name)

    async def _run(self, name: str) -> datetime:
        started, due = time.perf_counter(), None
        try:
            due = await self._jobs[name]()
        except Exception:
            log.exception("The job %r failed; trying again in %d seconds", name, RETRY.seconds)
        metrics.job_ran(name, due is not None, time.perf_counter() - started)
        return due or self._clock() + RETRY
