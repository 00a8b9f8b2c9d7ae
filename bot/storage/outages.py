"""How long the bot was down on each day."""

from collections.abc import Mapping
from datetime import date, datetime

from sqlalchemy import select, update

from bot.storage.database import Database
from bot.storage.records.results import Day
from bot.storage.tables.base import facts
from bot.storage.tables.results import days

_FACT = "last seen running"


class OutageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_seen(self, now: datetime) -> datetime:
        """Return when any process last ran. The first call ever makes that `now`."""
        while not (row := await self._database.row(select(facts).filter_by(name=_FACT))):
            first = {"name": _FACT, "value": now.isoformat()}
            await self._database.write(self._database.insert_new(facts, first))
        return datetime.fromisoformat(row["value"])

    async def days_since(self, moment: datetime) -> list[Day]:
        query = select(*days.c["day", "opens_at", "closes_at"]).where(days.c.closes_at > moment)
        return [Day(**row) for row in await self._database.rows(query)]

    async def seen(self, before: datetime, now: datetime, seconds_down: Mapping[date, int]) -> None:
        """Move `last_seen` on and add what was missed in between, unless another process has."""
        claim = update(facts).filter_by(name=_FACT, value=before.isoformat()).values(value=now.isoformat())
        async with self._database.transaction() as connection:
            if (await connection.execute(claim)).rowcount:
                for day, seconds in seconds_down.items():
                    longer = {"seconds_down": days.c.seconds_down + seconds}
                    await connection.execute(update(days).filter_by(day=day).values(longer))

    async def seconds_down(self) -> dict[date, int]:
        rows = await self._database.rows(select(days.c.day, days.c.seconds_down))
        return {row["day"]: row["seconds_down"] for row in rows}
