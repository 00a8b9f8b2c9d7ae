"""Deals made ahead: graded ones for practice, and the dailies with their days."""

from collections import Counter
from dataclasses import asdict
from datetime import date, datetime

from sqlalchemy import delete, func, select

from bot.storage.database import Database
from bot.storage.records import Daily, Day, ReadyDeal
from bot.storage.tables import dailies, days, ready_deals


class DealStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_ready(self, deal: ReadyDeal) -> None:
        await self._database.write(self._database.insert_new(ready_deals, asdict(deal)))

    async def take_ready(self, key: str, difficulty: str) -> ReadyDeal | None:
        one = select(ready_deals.c.code).filter_by(key=key, difficulty=difficulty).limit(1)
        take = delete(ready_deals).where(ready_deals.c.code == one.scalar_subquery()).returning(ready_deals)
        async with self._database.transaction() as connection:
            row = (await connection.execute(take)).mappings().first()
        return ReadyDeal(**row) if row else None

    async def count_ready(self) -> Counter[tuple[str, str]]:
        rows = await self._database.rows(select(*ready_deals.c["key", "difficulty"]))
        return Counter((row["key"], row["difficulty"]) for row in rows)

    async def add_day(self, day: Day) -> None:
        """Store a day's hours. The first process to do so decides them for all."""
        await self._database.write(self._database.insert_new(days, asdict(day)))

    async def latest_days(self, now: datetime) -> list[Day]:
        """Return the last few days to have opened, the latest first."""
        query = select(days).where(days.c.opens_at <= now).order_by(days.c.day.desc()).limit(3)
        return [Day(**row) for row in await self._database.rows(query)]

    async def first_day(self) -> date:
        first: date = (await self._database.column(select(func.min(days.c.day))))[0]
        return first

    async def add_daily(self, daily: Daily) -> None:
        await self._database.write(self._database.insert_new(dailies, asdict(daily)))

    async def daily(self, day: date, key: str) -> Daily | None:
        row = await self._database.row(select(dailies).filter_by(day=day, key=key))
        return Daily(**row) if row else None
