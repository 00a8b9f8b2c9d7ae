"""Named values that the processes of one installation share."""

from sqlalchemy import Column, Table, Text, select, update

from bot.storage.engine.columns import metadata
from bot.storage.engine.database import Database

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)


class FactStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        return next(iter(await self._database.column(select(facts.c.value).filter_by(name=name))), None)

    async def set(self, name: str, value: str) -> None:
        await self._database.write(self._database.upsert(facts, {"name": name}, {"value": value}))

    async def set_default(self, name: str, value: str) -> str:
        """Store a value unless there is one, and return the one that holds."""
        await self._database.write(self._database.insert_new(facts, {"name": name, "value": value}))
        return await self.get(name) or value

    async def swap(self, name: str, old: str, new: str) -> bool:
        """Replace a value only if nobody else has since it was read."""
        return await self._database.write(update(facts).filter_by(name=name, value=old).values(value=new))
