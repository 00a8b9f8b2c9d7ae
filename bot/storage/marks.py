"""The marks of a finished game."""

from sqlalchemy import update

from bot.storage.database import Database
from bot.storage.tables.games import games


class MarkStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, game_id: str, revision: int, marks: str) -> None:
        """Store marks, unless the game has gone on since `revision`, as a lost one can by an undo."""
        await self._database.write(update(games).filter_by(id=game_id, revision=revision).values(marks=marks))
