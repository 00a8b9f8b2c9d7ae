import asyncio
import os
import time
from functools import partial

import pytest

from bot.play.base.refusals import BusyError
from bot.play.base.worker import MAX_WAITING, Worker, WorkerError

LONG = partial(time.sleep, 60)


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


async def started(worker, *job):
    task = asyncio.create_task(worker.run(*job))
    await asyncio.sleep(0)
    return task


async def test_work_runs_in_another_process_that_is_replaced_when_killed(worker):
    first = await worker.run(os.getpid, 1)
    assert first != os.getpid()
    os.kill(first, 9)
    assert await worker.run(os.getpid, 1) not in (first, os.getpid())


async def test_a_job_that_raises_or_keeps_killing_its_process_fails_alone(worker):
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        await worker.run(partial(divmod, 1, 0), 1)
    with pytest.raises(WorkerError, match="died twice"):
        await worker.run(partial(os._exit, 1), 1)
    assert await worker.run(partial(divmod, 7, 2), 1) == (3, 1)


async def test_one_request_a_player_and_a_bounded_queue(worker):
    tasks = [await started(worker, LONG, 0)]
    with pytest.raises(BusyError, match="SOLVER_AT_WORK"):
        await worker.run(LONG, 0)
    tasks += [await started(worker, LONG, player) for player in range(1, MAX_WAITING + 3)]
    with pytest.raises(BusyError, match="SOLVER_BUSY"):
        await tasks[-1]
    assert not tasks[MAX_WAITING - 1].done()
    worker.close()
    assert {type(error) for error in await asyncio.gather(*tasks, return_exceptions=True)} == {BusyError}


async def test_players_go_before_background_work(worker):
    jobs = [(partial(time.sleep, 0.2), None), (time.monotonic_ns, None), (time.monotonic_ns, 1)]
    _, background, player = await asyncio.gather(*[await started(worker, *job) for job in jobs])
    assert player < background


async def test_a_player_out_of_patience_is_free_to_ask_again(worker):
    with pytest.raises(BusyError):
        await worker.run(partial(time.sleep, 0.5), 1, patience=0.05)
    assert await worker.run(partial(divmod, 7, 2), 1) == (3, 1)
