"""Timed work. A job is idempotent, and claims in the database whatever must happen once."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from bot import metrics
from bot.play.base.clock import Clock

# A sleep does not count time that the host spends suspended, so the wall clock is read this often.
NAP_SECONDS = 30
RETRY = timedelta(seconds=60)

Job = Callable[[], Awaitable[datetime]]
"""Does whatever is due, and returns when more will be."""

log = logging.getLogger(__name__)


class Jobs:
    """Runs each job once at the start, which catches up on downtime, and then whenever it is due."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._jobs: dict[str, Job] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._running: set[str] = set()
        self._woken: set[str] = set()
        self._stopped = False

    def add(self, name: str, job: Job) -> None:
        self._jobs[name] = job

    def start(self) -> None:
        """Run every job now. Calling it again is safe."""
        for name in self._jobs:
            self._run_now(name)

    def wake(self, name: str) -> None:
        """Run a job ahead of its time, if the jobs have been started."""
        if name in self._tasks:
            self._run_now(name)

    async def stop(self, seconds: float) -> None:
        """Cancel the jobs, and wait this long for any that insists on finishing a step."""
        self._stopped = True
        for task in self._tasks.values():
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=seconds)

    def _run_now(self, name: str) -> None:
        if name in self._running:
            self._woken.add(name)
        elif not self._stopped:
            if asleep := self._tasks.get(name):
                asleep.cancel()
            self._tasks[name] = asyncio.create_task(self._keep_running(name), name=name)

    async def _keep_running(self, name: str) -> None:
        while True:
            self._woken.discard(name)
            due, ran_at = await self._run(name), self._clock()
            # A clock that is set back ends the wait too, since `due` came from the wrong one.
            while name not in self._woken and ran_at - RETRY <= (now := self._clock()) < due:
                await asyncio.sleep(min(NAP_SECONDS, (due - now).total_seconds()))

    async def _run(self, name: str) -> datetime:
        started, due = time.perf_counter(), None
        self._running.add(name)
        try:
            due = await self._jobs[name]()
        except Exception:
            log.exception("The job %r failed; trying again in %d seconds", name, RETRY.seconds)
        finally:
            self._running.discard(name)
        metrics.job_ran(name, due is not None, time.perf_counter() - started)
        return due or self._clock() + RETRY
