"""The players who have taken up the cards of a public game."""

from sqlalchemy import bindparam, select

from bot.storage.engine.database import Database, Write
from bot.storage.games.games import SELECT_GAMES
from bot.storage.games.records import SavedGame
from bot.storage.games.tables import games, same_cards

CIRCLES_OF_A_GAME = select(same_cards.c.circle).where(same_cards.c.game_id == bindparam("game"))


class SameCardsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def join(
        self, circle: str, player_id: int, game_id: str, name: str, server_id: int | None, also: Write
    ) -> bool:
        """Say whether the player is new to the circle."""
        row = {
            "circle": circle,
            "player_id": player_id,
            "game_id": game_id,
            "name": name,
            "server_id": server_id,
        }
        # An abandoned game is deleted in time, and then its player may take the cards up again.
        abandoned = same_cards.c.game_id.not_in(select(games.c.id).filter_by(player_id=player_id))
        joining = self._database.insert(same_cards).values(row)
        joining = joining.on_conflict_do_update(
            index_elements=same_cards.primary_key.columns, set_=row, where=abandoned
        )
        async with self._database.transaction() as connection:
            if is_new := (await connection.execute(joining)).rowcount > 0:
                await self._database.include(connection, [also])
        return is_new

    async def games(self, circle: str) -> list[tuple[str, SavedGame]]:
        """Return each player's name and game."""
        query = SELECT_GAMES.add_columns(same_cards.c.name).join(
            same_cards, same_cards.c.game_id == games.c.id
        )
        rows = map(dict, await self._database.rows(query.where(same_cards.c.circle == circle)))
        return [(row.pop("name"), SavedGame(**row)) for row in rows]

    async def circles_of(self, player_id: int) -> list[str]:
        return await self._database.column(select(same_cards.c.circle).filter_by(player_id=player_id))
