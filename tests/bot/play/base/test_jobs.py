import asyncio
import contextvars
from datetime import datetime, timedelta

from bot.play.base.clock import Clock
from bot.play.base.jobs import Jobs


async def test_jobs_start_where_no_context_variable_is_set_as_in_the_real_process():
    jobs, runs = Jobs(clock := Clock(datetime.now)), []

    async def job():
        runs.append("ran")
        return clock() + timedelta(days=1)

    jobs.add("job", job)
    contextvars.Context().run(jobs.start)
    await asyncio.sleep(0)
    await jobs.stop(600)
    assert runs == ["ran"]
