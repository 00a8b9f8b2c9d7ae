"""How many requests the bot may make unasked, and when."""

import asyncio
from datetime import datetime

from bot.play.base.clock import Clock
from bot.play.base.link import Delivery, Receipt
from bot.storage.outbox.records import LONG_AGO

# For all processes together, of the 50 that Discord allows. Answers to players do not count.
REQUESTS_PER_SECOND = 40.0
# Discord bans an address after 10,000 refusals in ten minutes. At this price there can be 4,000.
_REFUSAL_COST = 5


class Budget:
    def __init__(self, clock: Clock, share: float) -> None:
        self._clock = clock
        self._share = share
        self._next_slot = float("-inf")
        self.paused_until: datetime = LONG_AGO

    async def take(self) -> bool:
        """Wait for a request's evenly spaced slot. Return False if Discord has told the whole bot to wait."""
        await asyncio.sleep(self._spend(1))
        return self._clock() >= self.paused_until

    def note(self, receipt: Receipt) -> None:
        if receipt.everything_waits:
            self.paused_until = max(self.paused_until, self._clock() + receipt.wait)
        if receipt.wait or receipt.token_spent or receipt.outcome in (Delivery.REFUSED, Delivery.DMS_CLOSED):
            self._spend(_REFUSAL_COST)

    def _spend(self, slots: int) -> float:
        """Take the next slots, and return the seconds until the first of them."""
        # Not the time of day: each step that it takes towards Discord's time would let a burst through.
        now = self._clock.seconds_run
        first = max(now, self._next_slot)
        self._next_slot = first + slots / (REQUESTS_PER_SECOND * self._share)
        return first - now
