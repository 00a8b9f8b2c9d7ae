"""Deals made ahead: graded ones for practice, and the dailies with their days."""

from collections import Counter
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

from cachetools import LRUCache
from sqlalchemy import RowMapping, case, delete, func, select, update

from bot.storage.database import Database
from bot.storage.records.results import Day, Scoring
from bot.storage.tables.games import dailies, ready_deals
from bot.storage.tables.results import days
from rules import VARIANTS
from rules.cards import Deck, read_cards, write_cards
from rules.codes import PREFIXES, DealCode
from rules.moves import read_moves, write_moves
from rules.solver import Verdict
from rules.solver.deal import Deal
from rules.solver.grading import Difficulty


class DealStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A stored daily never changes.
        self._dailies: LRUCache[tuple[date, str], Deal] = LRUCache(8)

    async def add_ready(self, deal: Deal) -> None:
        await self._database.write(self._database.insert_new(ready_deals, _row(deal, code=deal.code)))

    async def take_ready(self, key: str, difficulty: str) -> Deal | None:
        one = select(ready_deals.c.code).filter_by(key=key, difficulty=difficulty).limit(1)
        take = delete(ready_deals).where(ready_deals.c.code == one.scalar_subquery()).returning(ready_deals)
        async with self._database.transaction() as connection:
            row = (await connection.execute(take)).mappings().first()
        return _proven(row, DealCode.parse(row["code"]).deck, row["code"]) if row else None

    async def count_ready(self) -> Counter[tuple[str, str]]:
        rows = await self._database.rows(select(*ready_deals.c["key", "difficulty"]))
        return Counter((row["key"], row["difficulty"]) for row in rows)

    async def drop_ready_before(self, grader: int) -> None:
        await self._database.write(delete(ready_deals).where(ready_deals.c.grader < grader))

    async def add_day(self, day: Day) -> None:
        """Store a day's hours. The first process to do so decides them for all."""
        await self._database.write(self._database.insert_new(days, asdict(day)))

    async def latest_days(self, now: datetime) -> list[Day]:
        """Return the last few days to have opened, the latest first."""
        query = select(*days.c["day", "opens_at", "closes_at", "scoring"]).where(days.c.opens_at <= now)
        return [Day(**row) for row in await self._database.rows(query.order_by(days.c.day.desc()).limit(3))]

    async def settle_scoring(self, now: datetime) -> None:
        """Of the days stored without a scoring, those that have opened keep the one they began with."""
        scoring = case((days.c.opens_at <= now, int(Scoring.PYRAMID)), else_=int(Scoring.STARS))
        await self._database.write(update(days).filter_by(scoring=None).values(scoring=scoring))

    async def scoring(self, day: date) -> int | None:
        return next(iter(await self._database.column(select(days.c.scoring).filter_by(day=day))), None)

    async def first_day(self) -> date:
        first: date = (await self._database.column(select(func.min(days.c.day))))[0]
        return first

    async def has_dailies(self) -> bool:
        return bool(await self._database.row(select(dailies.c.day).limit(1)))

    async def add_daily(self, day: date, deal: Deal) -> None:
        row = _row(deal, day=day, deck=write_cards(deal.deck))
        await self._database.write(self._database.insert_new(dailies, row))

    async def daily(self, day: date, key: str) -> Deal | None:
        if deal := self._dailies.get((day, key)):
            return deal
        if row := await self._database.row(select(dailies).filter_by(day=day, key=key)):
            deal = self._dailies[day, key] = _proven(row, read_cards(row["deck"]), f"{PREFIXES[key]}-{day}")
        return deal


def _row(deal: Deal, **more: object) -> dict[str, Any]:
    grade = {"difficulty": deal.difficulty, "par": deal.par, "grader": deal.grader}
    return {"key": deal.variant.key, "solution": write_moves(deal.solution), **grade, **more}


def _proven(row: RowMapping, deck: Deck, code: str) -> Deal:
    grade = Difficulty(row["difficulty"]), row["par"], read_moves(row["solution"]), row["grader"]
    return Deal(VARIANTS[row["key"]], deck, code, Verdict.WINNABLE, *grade)
