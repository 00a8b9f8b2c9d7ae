"""Graded deals that are kept ready for practice."""

from collections import Counter

from sqlalchemy import delete, select

from bot.storage.engine.database import Database
from bot.storage.games.records import columns_of, proven_deal
from bot.storage.games.tables import ready_deals
from rules import VARIANTS
from rules.codes import DealCode
from rules.solver.deal import Deal


class ReadyDealStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, deal: Deal) -> None:
        await self._database.write(
            self._database.insert_new(
                ready_deals, {"key": deal.variant.key, "code": deal.code, **columns_of(deal)}
            )
        )

    async def take(self, key: str, difficulty: str) -> Deal | None:
        one = select(ready_deals.c.code).filter_by(key=key, difficulty=difficulty).limit(1)
        take = delete(ready_deals).where(ready_deals.c.code == one.scalar_subquery()).returning(ready_deals)
        async with self._database.transaction() as connection:
            row = (await connection.execute(take)).mappings().first()
        return proven_deal(row, VARIANTS[key], DealCode.parse(row["code"]).deck, row["code"]) if row else None

    async def count(self) -> Counter[tuple[str, str]]:
        rows = await self._database.rows(select(*ready_deals.c["key", "difficulty"]))
        return Counter((row["key"], row["difficulty"]) for row in rows)

    async def drop_before(self, grader: int) -> None:
        await self._database.write(delete(ready_deals).where(ready_deals.c.grader < grader))
