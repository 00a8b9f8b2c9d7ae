"""A second process for slow work, so that taps never wait for the solver or its compiler."""

import asyncio
import contextlib
import itertools
import logging
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bot.play.base.refusals import BusyError, Why

MAX_WAITING = 16
# Jobs keep their own budgets. This one catches a hang, and leaves room to compile on a slow machine.
HANG_SECONDS = 240

log = logging.getLogger(__name__)
T = TypeVar("T")


class WorkerError(Exception):
    """A job raised, or its process died twice over."""


@dataclass(order=True)
class _Job:
    background: bool
    number: int
    work: Callable[[], Any] | None = field(compare=False)
    outcome: Future[Any] = field(compare=False, default_factory=Future)

    def fail(self, error: Exception) -> None:
        with contextlib.suppress(InvalidStateError):
            self.outcome.set_exception(error)


class Worker:
    """Runs picklable jobs one at a time, players' first. It starts with its first job."""

    def __init__(self) -> None:
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._players: set[int] = set()
        self._process: BaseProcess | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._feed, name="solver", daemon=True)

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def run(
        self, work: Callable[[], T], player_id: int | None = None, patience: float | None = None
    ) -> T:
        """Return what `work` returns. Without a player it is background work, which goes last.

        Raises `BusyError` if the player has a job already, the queue is full, or `patience` seconds pass.
        """
        if player_id in self._players:
            raise BusyError(Why.SOLVER_AT_WORK)
        if self._closed or (player_id is not None and self._jobs.qsize() >= MAX_WAITING):
            raise BusyError(Why.SOLVER_BUSY)
        if self._thread.ident is None:
            self._thread.start()
        job = _Job(player_id is None, next(self._numbers), work)
        self._jobs.put(job)
        # A thread's timer, because the job takes real time even where the loop's clock is simulated.
        timer = threading.Timer(patience or 0, job.fail, [BusyError(Why.SOLVER_BUSY)])
        if patience:
            timer.start()
        if player_id is not None:
            self._players.add(player_id)
        try:
            result: T = await asyncio.wrap_future(job.outcome)
            return result
        finally:
            timer.cancel()
            self._players.discard(player_id)

    def close(self) -> None:
        """Stop at once. Whoever is waiting hears that the solver is busy."""
        self._closed = True
        self._jobs.put(_Job(True, next(self._numbers), None))
        if process := self._process:
            process.kill()
        if self._thread.ident is not None:
            self._thread.join()

    def _feed(self) -> None:
        while (job := self._jobs.get()).work:
            try:
                if not job.outcome.done():
                    result = self._ask(job.work)
                    with contextlib.suppress(InvalidStateError):
                        job.outcome.set_result(result)
            except Exception as error:
                job.fail(error)
        self._stop_process()

    def _ask(self, work: Callable[[], Any]) -> Any:
        for _attempt in range(2):
            if self._process is None and not self._closed:
                self._start_process()
            if self._closed:
                break
            try:
                self._pipe.send(work)
                if not self._pipe.poll(HANG_SECONDS):
                    raise TimeoutError
                failure, result = self._pipe.recv()
            except (EOFError, OSError):
                self._stop_process()
                if not self._closed:
                    log.warning("The solver process died or hung; starting another")
                continue
            if failure:
                raise WorkerError(failure)
            return result
        raise (
            BusyError(Why.SOLVER_BUSY)
            if self._closed
            else WorkerError("The solver process died twice on one job")
        )

    def _start_process(self) -> None:
        # A fork would copy the gateway's threads' locks and its sockets.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end,), name="solver", daemon=True)
        process.start()
        far_end.close()
        self._process = process

    def _stop_process(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.join()
            self._pipe.close()


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, but it is the bot that decides when we stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            work = pipe.recv()
            try:
                result = work()
            except Exception:
                pipe.send((traceback.format_exc(), None))
            else:
                pipe.send((None, result))


def _end_with_parent() -> None:
    """Leave no solver behind a bot that was killed, even in the middle of a job."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
