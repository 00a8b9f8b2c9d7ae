"""Ranked tries at the daily: starting one, keeping its result, and entering it in a server."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import date, datetime

from sqlalchemy import BigInteger, bindparam, delete, literal, select, update

from bot.storage.database import Database
from bot.storage.games import SELECT_GAMES, Write
from bot.storage.records.games import SavedGame
from bot.storage.records.people import Member
from bot.storage.records.results import DailyResult
from bot.storage.servers import enrol
from bot.storage.tables.games import games
from bot.storage.tables.results import OWN, results, shares, spent_tries

_SAVE_RESULT = update(results).where(results.c.game_id == bindparam("game"))


class TryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def game(self, player_id: int, key: str, day: date) -> SavedGame | None:
        own = select(results.c.game_id).filter_by(server_id=OWN, key=key, day=day, player_id=player_id)
        row = await self._database.row(SELECT_GAMES.where(games.c.id == own.scalar_subquery()))
        return SavedGame(**row) if row else None

    async def add(self, game: SavedGame, adding: Write, result: DailyResult, digest: str) -> None:
        """Store a try, unless the player has, or had and erased, one of that day and key."""
        own = {"server_id": OWN, "key": game.key, "day": game.day, "player_id": game.player_id}
        claim = self._database.insert_new(results, {**own, "game_id": game.id, **asdict(result)})
        async with self._database.transaction() as connection:
            if not (await connection.execute(claim)).rowcount:
                return
            if await connection.scalar(select(spent_tries).filter_by(digest=digest)):
                await connection.rollback()
            else:
                await connection.execute(*adding)

    def scoring(self, game_id: str, result: DailyResult) -> Write:
        """Bring a game's result up to date, in every server that it entered."""
        return Write(_SAVE_RESULT, {"game": game_id, **vars(result)})

    async def enter(self, game_id: str, member: Member, digest: str, clock: Callable[[], datetime]) -> None:
        """Copy a result to a server's table. `digest` is the mark of a hidden player who erased."""
        database = self._database
        own = select(literal(member.server_id, BigInteger), *list(results.c)[1:]).select_from(results)
        own = own.filter_by(server_id=OWN, game_id=game_id)
        async with database.transaction() as connection:
            # Holding the game's row keeps a move, or an erasure, from slipping past the copy.
            hold = update(games).filter_by(id=game_id).values(revision=games.c.revision)
            closes_at = await connection.scalar(hold.returning(games.c.closes_at))
            if closes_at and clock() < closes_at:
                copy = database.insert(results).from_select(list(results.c), own)
                await connection.execute(copy.on_conflict_do_nothing())
                await enrol(database, connection, member, digest)

    async def claim_share(self, player_id: int, game_id: str, channel_id: int) -> bool:
        share = {"player_id": player_id, "game_id": game_id, "channel_id": channel_id}
        return await self._database.write(self._database.insert_new(shares, share))

    async def release_share(self, player_id: int, game_id: str, channel_id: int) -> None:
        share = delete(shares).filter_by(player_id=player_id, game_id=game_id, channel_id=channel_id)
        await self._database.write(share)

    async def delete_spent(self, now: datetime) -> None:
        await self._database.write(delete(spent_tries).where(spent_tries.c.closes_at <= now))

    def spending(self, digest: str, closes_at: datetime) -> Write:
        """Leave the mark of an erased try."""
        return Write(self._database.insert_new(spent_tries, {"digest": digest, "closes_at": closes_at}))
