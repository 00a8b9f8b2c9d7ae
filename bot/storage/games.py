"""Saved games, and the results that ranked ones keep up to date."""

from collections.abc import Callable
from dataclasses import asdict, fields
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, delete, func, insert, or_, select, update

from bot.storage.database import Database
from bot.storage.records import Result, SavedGame
from bot.storage.tables import OWN, games, results, spent_tries

_FIELDS = [field.name for field in fields(SavedGame)]
_SELECT = select(*(games.c[name] for name in _FIELDS))
_others = games.alias("others")
_NEXT_TOUCH = (
    select(func.coalesce(func.max(_others.c.touch_order), 0) + 1)
    .where(_others.c.player_id == bindparam("player"))
    .scalar_subquery()
)

# Every tap runs these, so they are built once.
_BY_ID = _SELECT.where(games.c.id == bindparam("game"))
_TOUCH = update(games).where(games.c.id == bindparam("game")).values(touch_order=_NEXT_TOUCH)
_SAVE = _TOUCH.where(games.c.revision == bindparam("before"))
_SAVE_RESULT = update(results).where(
    results.c.player_id == bindparam("player"),
    results.c.day == bindparam("of_day"),
    results.c.key == bindparam("of_key"),
)


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, game_id: str) -> SavedGame | None:
        row = await self._database.row(_BY_ID, {"game": game_id})
        return SavedGame(**row) if row else None

    async def unfinished(self, player_id: int, now: datetime) -> list[SavedGame]:
        """Return the games a player can still move in, the latest touched first."""
        query = _SELECT.where(
            games.c.player_id == player_id,
            games.c.status == "playing",
            or_(games.c.closes_at.is_(None), games.c.closes_at > now),
        )
        return await self._all(query.order_by(games.c.touch_order.desc()))

    async def ranked(self, player_id: int, key: str, day: date) -> SavedGame | None:
        own = select(results.c.game_id).filter_by(server_id=OWN, key=key, day=day, player_id=player_id)
        return await self._first(games.c.id == own.scalar_subquery())

    async def proven(self, code: str) -> SavedGame | None:
        """Return some game of this deal in which its verdict is known."""
        return await self._first(games.c.code == code, games.c.verdict != "unknown")

    async def codes_played(self, player_id: int) -> set[str]:
        return set(await self._database.column(select(games.c.code).filter_by(player_id=player_id)))

    async def practice_counts(self, player_id: int) -> dict[tuple[str, str, bool], int]:
        """Count a player's unranked games by key, status and whether they were assisted."""
        kind = games.c["key", "status", "assisted"]
        query = select(*kind, func.count().label("games")).filter_by(player_id=player_id, closes_at=None)
        rows = await self._database.rows(query.group_by(*kind))
        return {(row["key"], row["status"], row["assisted"]): row["games"] for row in rows}

    async def add(self, game: SavedGame, now: datetime) -> bool:
        """Store a new game, unless its id is taken."""
        statement = self._database.insert(games).values(touch_order=_NEXT_TOUCH).on_conflict_do_nothing()
        return await self._database.write(statement, _new_row(game, now))

    async def add_ranked(self, game: SavedGame, result: Result, digest: str, now: datetime) -> None:
        """Store a ranked game, unless the player has, or had and erased, one of that day and key."""
        own = {"server_id": OWN, "key": game.key, "day": game.day, "player_id": game.player_id}
        claim = self._database.insert_new(results, {**own, "game_id": game.id, **asdict(result)})
        async with self._database.transaction() as connection:
            if not (await connection.execute(claim)).rowcount:
                return
            if await connection.scalar(select(spent_tries).filter_by(digest=digest)):
                await connection.rollback()
            else:
                await connection.execute(insert(games).values(touch_order=_NEXT_TOUCH), _new_row(game, now))

    async def save(self, game: SavedGame, result: Result | None, clock: Callable[[], datetime]) -> bool:
        """Store the next revision of a game, until its day closes. Of tries at one revision, one succeeds."""
        values = {
            "moves": game.moves,
            "status": game.status,
            "revision": game.revision,
            "touched_at": clock(),
        }
        # A hint may have set the flag since this game was read, and it is never taken back.
        values |= {"assisted": True} if game.assisted else {}
        values |= {"game": game.id, "player": game.player_id, "before": game.revision - 1}
        async with self._database.transaction() as connection:
            saved = (await connection.execute(_SAVE, values)).rowcount > 0
            # Read with the lock held, since the wait for it can outlast the day.
            if game.closes_at and game.closes_at <= clock():
                await connection.rollback()
                return False
            if saved and result:
                which = {"player": game.player_id, "of_day": game.day, "of_key": game.key}
                await connection.execute(_SAVE_RESULT, which | asdict(result))
        return saved

    async def touch(self, game: SavedGame, now: datetime) -> None:
        await self._database.write(_TOUCH, {"game": game.id, "player": game.player_id, "touched_at": now})

    async def annotate(self, game_id: str, **notes: str | bool) -> None:
        """Store what the solver learned of a game. Its moves and revision stay."""
        await self._database.write(update(games).filter_by(id=game_id).values(notes))

    async def delete_abandoned(self, untouched_since: datetime) -> None:
        abandoned = delete(games).filter_by(status="playing", closes_at=None)
        await self._database.write(abandoned.where(games.c.touched_at <= untouched_since))

    async def _all(self, query: Select[Any]) -> list[SavedGame]:
        return [SavedGame(**row) for row in await self._database.rows(query)]

    async def _first(self, *conditions: ColumnElement[bool]) -> SavedGame | None:
        return next(iter(await self._all(_SELECT.where(*conditions).limit(1))), None)


def _new_row(game: SavedGame, now: datetime) -> dict[str, Any]:
    return {name: getattr(game, name) for name in _FIELDS} | {"touched_at": now, "player": game.player_id}
