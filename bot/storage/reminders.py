"""Reminders, and the claim that gives a player at most one a day."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import date

from sqlalchemy import func, select, update

from bot.storage.database import Database
from bot.storage.records.people import Reminder
from bot.storage.tables.people import reminders
from bot.storage.tables.results import results


class ReminderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, player_id: int) -> Reminder | None:
        row = await self._database.row(select(reminders).filter_by(player_id=player_id))
        return Reminder(**row) if row else None

    async def add(self, reminder: Reminder) -> None:
        await self._database.write(self._database.insert_new(reminders, asdict(reminder)))

    async def change(self, player_id: int, **changes: object) -> None:
        await self._database.write(update(reminders).filter_by(player_id=player_id).values(changes))

    async def awaiting(self, state: str, day: date, hours: Collection[int]) -> list[Reminder]:
        query = select(reminders).filter_by(state=state).where(reminders.c.hour.in_(hours))
        rows = await self._database.rows(query.where(reminders.c.day != day).order_by(reminders.c.hour))
        return [Reminder(**row) for row in rows]

    async def claim(self, read: Reminder, **changes: object) -> bool:
        """Change a reminder, unless anybody else has since it was read."""
        same = {"player_id": read.player_id, "hour": read.hour, "state": read.state, "day": read.day}
        return await self._database.write(update(reminders).filter_by(**same).values(changes))

    async def last_played(self, player_id: int, today: date) -> date:
        query = select(func.max(results.c.day)).filter_by(player_id=player_id)
        (last,) = await self._database.column(query.where(results.c.moves > 0, results.c.day <= today))
        return last or date.min
