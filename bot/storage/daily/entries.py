"""The games that were entered in a server, as far as that server may see them."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import Select, Text, bindparam, cast, select

from bot.storage.daily.tables import OWN, results
from bot.storage.engine.database import Database
from bot.storage.games.games import SELECT_GAMES
from bot.storage.games.records import PlayedLine, SavedGame
from bot.storage.games.tables import games
from bot.storage.people.tables import members

_SHOWN = results.join(
    members, (members.c.server_id == results.c.server_id) & (members.c.player_id == results.c.player_id)
)

# Selects the outbox subject, "SERVER_ID DAY", of the daily post in each server that a game entered. `of_day`
# is the day with a space before it.
POSTS_OF_A_GAME = select(cast(results.c.server_id, Text) + bindparam("of_day", type_=Text)).where(
    results.c.game_id == bindparam("game")
)


class EntryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keys(self, server_id: int, keys: Sequence[str], day: date) -> list[str]:
        """Return which of these games anybody entered on a day."""
        query = select(results.c.key).filter_by(server_id=server_id, day=day).where(results.c.key.in_(keys))
        entered = await self._database.column(query.distinct())
        return [key for key in keys if key in entered]

    async def game(self, server_id: int, key: str, day: date, player_id: int) -> SavedGame | None:
        row = await self._database.row(
            _shown(SELECT_GAMES, server_id, key, day).where(games.c.player_id == player_id)
        )
        return SavedGame(**row) if row else None

    async def lines(self, server_id: int, key: str, day: date) -> list[PlayedLine]:
        query = select(*games.c["player_id", "moves", "marks"], games.c.status == "won")
        return [
            PlayedLine(*row.values()) for row in await self._database.rows(_shown(query, server_id, key, day))
        ]

    async def servers_of_player(self, player_id: int) -> list[int]:
        query = select(results.c.server_id).filter_by(player_id=player_id).distinct()
        return [server_id for server_id in await self._database.column(query) if server_id != OWN]


def _shown(of_games: Select[Any], server_id: int, key: str, day: date) -> Select[Any]:
    """Keep the games that have a move, of players who are not hidden."""
    entered = select(results.c.game_id).select_from(_SHOWN).where(~members.c.hidden, results.c.moves > 0)
    entered = entered.where(results.c.server_id == server_id, results.c.key == key, results.c.day == day)
    return of_games.where(games.c.id.in_(entered))
