"""The deal of each day: made ahead from the installation's secret, and kept back until its day closes."""

import asyncio
from datetime import date
from enum import auto
from functools import partial

from bot.play.base.days import ONE_DAY, Calendar, Days
from bot.play.base.keys import Keys
from bot.play.base.refusals import Cause, RefusalError
from bot.play.base.worker import Worker
from bot.storage.store import Store
from rules import VARIANTS
from rules.cards import Deck
from rules.solver.deal import Deal
from rules.solver.dealing import find_daily
from rules.variants import ANUBIS, PYRAMID

DAILY_KEYS = (PYRAMID.key, ANUBIS.key)


class DailyWhy(Cause):
    NO_HELP = auto()
    EMBARGOED = auto()  # when
    NO_NEW_TRIES = auto()  # when
    TRY_ERASED = auto()
    FUTURE_DAY = auto()  # day, today
    STILL_OPEN = auto()  # when
    BEFORE_THE_FIRST = auto()  # day, first
    OPEN_PYRAMID = auto()  # when
    SHARED_ALREADY = auto()
    POST_ON_ITS_WAY = auto()
    POST_NOT_CONFIRMED = auto()


class DailyDeals:
    def __init__(self, store: Store, days: Days, keys: Keys, worker: Worker) -> None:
        self._store = store.days
        self._days = days
        self._keys = keys
        self._worker = worker
        # A crowd that opens a daily not yet made shares one search.
        self._making = asyncio.Lock()

    async def of_day(self, key: str, day: date, player_id: int | None) -> Deal:
        if deal := await self._store.daily(day, key):
            return deal
        async with self._making:
            return await self._make(key, day, player_id)

    async def of_closed_day(self, key: str, day: date, player_id: int) -> Deal:
        """Return the deal of a day that has closed, or refuse with the cause."""
        calendar = await self._days.calendar()
        if day > calendar.today.day:
            raise RefusalError(DailyWhy.FUTURE_DAY, day=day, today=calendar.today.day)
        if still_open := calendar.open_day(day):
            raise RefusalError(DailyWhy.STILL_OPEN, when=still_open.closes_at)
        if day < (first := await self._store.first_day()):
            raise RefusalError(DailyWhy.BEFORE_THE_FIRST, day=day, first=first)
        return await self.of_day(key, day, player_id)

    async def closed_days(self) -> list[date]:
        """Return the latest first."""
        last, first = (await self._days.calendar()).last_closed, await self._store.first_day()
        return [last - ONE_DAY * back for back in range((last - first).days + 1)]

    async def refuse_open(self, deck: Deck) -> None:
        """Keep an open daily from being rehearsed, with hints, as a typed deck."""
        for day in (await self._days.calendar()).open_days:
            for key in DAILY_KEYS:
                daily = await self._store.daily(day.day, key)
                if daily and daily.has_layout_of(deck):
                    raise RefusalError(DailyWhy.OPEN_PYRAMID, when=day.closes_at)

    async def prepare(self, calendar: Calendar) -> None:
        """Make today's and tomorrow's deals, so that nobody waits for them."""
        await self._days.add_day_after(calendar.today)
        for day in (calendar.today.day, calendar.today.day + ONE_DAY):
            for key in DAILY_KEYS:
                await self._make(key, day, player_id=None)

    async def prepare_the_first(self) -> None:
        """Make a new installation's first deals, for which the solver has yet to be compiled."""
        today = (await self._days.calendar()).today.day
        for key in DAILY_KEYS if await self._store.first_day() == today else ():
            await self.of_day(key, today, None)

    async def _make(self, key: str, day: date, player_id: int | None) -> Deal:
        # Another process may store its deal first, so always return the one that is in the database.
        while not (deal := await self._store.daily(day, key)):
            search = partial(find_daily, VARIANTS[key], self._keys.seed(key, day), day.weekday())
            await self._store.add_daily(day, await self._worker.run(search, player_id))
        return deal
