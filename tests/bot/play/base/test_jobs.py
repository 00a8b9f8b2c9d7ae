import asyncio
from contextvars import Context
from datetime import UTC, datetime

from bot.play.base.clock import Clock
from bot.play.base.jobs import RETRY, Jobs


async def test_jobs_start_where_no_context_variable_is_set_as_in_the_real_process():
    now, runs = datetime(2026, 1, 1, tzinfo=UTC), []

    async def job():
        runs.append(now)
        return now + RETRY

    jobs = Jobs(Clock(lambda: now))
    jobs.add("a job", job)
    Context().run(jobs.start)
    await asyncio.sleep(0)
    await jobs.stop(1)
    assert runs == [now]
