import asyncio
import time

from bot.play.daily.sending import Pace


async def test_requests_that_come_together_leave_no_sooner_than_their_pace():
    pace, began = Pace(100), time.monotonic()

    async def left_after():
        await pace.turn()
        return time.monotonic() - began

    waits = await asyncio.gather(*(left_after() for _ in range(10)))
    assert all(wait >= number / 100 - 0.002 for number, wait in enumerate(waits))
