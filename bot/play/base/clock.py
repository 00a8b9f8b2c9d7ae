"""The time comes from one injected clock, so that tests and the demo can move it."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from bot.storage.store import Store

Clock = Callable[[], datetime]

_FACT = "time known to have come"


class Witness:
    """Time that is known to have come, whatever the host's clock says. Deleting by age relies on this.

    It moves on as the bot runs, and jumps only on Discord's word, which comes with every interaction.
    """

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self.hear(clock())

    async def load(self) -> None:
        stored = await self._store.facts.get(_FACT)
        known = datetime.fromisoformat(stored) if stored else await self._store.games.latest_touch()
        self.hear(known or self._clock())

    async def save(self) -> None:
        await self._store.facts.set(_FACT, self._known().isoformat())

    def hear(self, moment: datetime) -> None:
        self._heard, self._heard_at = moment, time.monotonic()

    def earliest(self) -> datetime:
        """Now, at the least: for judging whether something is old enough to delete."""
        return min(self._clock(), self._known())

    def latest(self) -> datetime:
        """Now, at the most: for noting when something was last used."""
        return max(self._clock(), self._known())

    def _known(self) -> datetime:
        return self._heard + timedelta(seconds=time.monotonic() - self._heard_at)
