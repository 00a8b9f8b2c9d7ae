"""Timed work. A job is idempotent, and claims in the database whatever must happen once."""

import asyncio
import contextvars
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

# A name of its own, so that a simulated Discord can be told that nobody waits for these.
sleep: Callable[[float], Awaitable[object]] = asyncio.sleep

log = logging.getLogger(__name__)


class Jobs:
    """Runs each job once at the start, which catches up on downtime, and then whenever it is due."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._jobs: dict[str, Job] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._asleep: dict[str, tuple[datetime, datetime]] = {}
        """For each job that sleeps: since when, and until when, by the wall clock."""
        self._woken: set[str] = set()
        self._watch: asyncio.Task[None] | None = None
        self._stopped = False

    def add(self, name: str, job: Job) -> None:
        self._jobs[name] = job

    def start(self) -> None:
        """Run every job now. Calling it again is safe."""
        for name in self._jobs:
            self._run_now(name)
        if not (self._watch or self._stopped):
            # Out of sight of a simulated Discord, which would otherwise stop at each of a month's naps.
            watching = self._watch_the_clock(contextvars.copy_context())
            self._watch = contextvars.Context().run(asyncio.create_task, watching)

    def wake(self, name: str) -> None:
        """Run a job ahead of its time, if the jobs have been started."""
        if name in self._tasks:
            self._run_now(name)

    async def stop(self, seconds: float) -> None:
        """Cancel the jobs, and wait this long for any that insists on finishing a step."""
        self._stopped = True
        for task in filter(None, (*self._tasks.values(), self._watch)):
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=seconds)

    def _run_now(self, name: str) -> None:
        if name in self._tasks and name not in self._asleep:
            self._woken.add(name)
        elif not self._stopped:
            if self._asleep.pop(name, None):
                self._tasks[name].cancel()
            self._tasks[name] = asyncio.create_task(self._keep_running(name), name=name)

    async def _keep_running(self, name: str) -> None:
        while True:
            self._woken.discard(name)
            due = await self._run(name)
            while name not in self._woken and (now := self._clock()) < due:
                self._asleep[name] = now, due
                await sleep((due - now).total_seconds())
                del self._asleep[name]

    async def _watch_the_clock(self, context: contextvars.Context) -> None:
        while True:
            await asyncio.sleep(NAP_SECONDS)
            context.run(self.wake_the_overslept)

    def wake_the_overslept(self) -> None:
        """A clock that is set back ends a sleep too, since its end came from the wrong one."""
        now = self._clock()
        for name, (since, until) in list(self._asleep.items()):
            if not since - RETRY <= now < until:
                self._run_now(name)

    async def _run(self, name: str) -> datetime:
        started, due = time.perf_counter(), None
        try:
            due = await self._jobs[name]()
        except Exception:
            log.exception("The job %r failed; trying again in %d seconds", name, RETRY.seconds)
        metrics.job_ran(name, due is not None, time.perf_counter() - started)
        return due or self._clock() + RETRY
