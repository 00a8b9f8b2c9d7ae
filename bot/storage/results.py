"""Ranked results as servers see them."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict
from datetime import date, datetime

from sqlalchemy import BigInteger, Integer, cast, func, literal, or_, select, update

from bot.storage.database import Database
from bot.storage.records import Member, PlayedDaily, Server, Total
from bot.storage.tables import OWN, games, members, results, servers


class ResultStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # The one slow read. Several at once would take every connection and hold up other players' moves.
        self._adding_up = asyncio.Lock()

    async def enter(
        self, game_id: str, day: date, key: str, member: Member, clock: Callable[[], datetime]
    ) -> None:
        """Copy a player's result to a server's table, where every later move updates it too."""
        database = self._database
        own = select(literal(member.server_id, BigInteger), *list(results.c)[1:]).select_from(results)
        own = own.filter_by(server_id=OWN, key=key, day=day, player_id=member.player_id)
        async with database.transaction() as connection:
            # Holding the game's row keeps a move, or an erasure, from slipping past the copy.
            hold = update(games).filter_by(id=game_id).values(revision=games.c.revision)
            closes_at = await connection.scalar(hold.returning(games.c.closes_at))
            if closes_at and clock() < closes_at:
                copy = database.insert(results).from_select(list(results.c), own)
                await connection.execute(copy.on_conflict_do_nothing())
                await connection.execute(database.insert_new(servers, asdict(Server(member.server_id))))
                await connection.execute(database.upsert(members, asdict(member), {"name": member.name}))

    async def totals(self, server_id: int, key: str, first: date, last: date, closed: date) -> list[Total]:
        """Add up each shown player's days `first` to `last`. Unfinished games count up to day `closed`."""
        summed = ["points", *(["score", "cards_left", "moves"] if first == last else [])]
        sums = (
            select(
                results.c.player_id,
                func.count().label("played"),
                func.sum(cast(results.c.won, Integer)).label("won"),
                *(func.sum(results.c[name]).label(name) for name in summed),
            )
            .filter_by(server_id=server_id, key=key)
            .where(results.c.day.between(first, last), or_(results.c.finished, results.c.day <= closed))
            .group_by(results.c.player_id)
            .subquery()
        )
        query = select(sums, members.c.name).join(members, members.c.player_id == sums.c.player_id)
        query = query.where(members.c.server_id == server_id, ~members.c.hidden)
        async with self._adding_up:
            return [Total(**row) for row in await self._database.rows(query)]

    async def history(self, player_id: int, server_id: int = OWN) -> list[PlayedDaily]:
        """Return all of a player's ranked tries, or those entered in one server."""
        query = select(*results.c["day", "key", "finished", "won", "points"])
        # Without the + 0, SQLite goes by the primary key and reads every player's rows.
        query = query.where(results.c.player_id == player_id, results.c.server_id + 0 == server_id)
        rows = await self._database.rows(query)
        return [PlayedDaily(**row) for row in rows]

    async def days_played(self, server_id: int) -> set[date]:
        hidden = select(members.c.player_id).filter_by(server_id=server_id, hidden=True)
        query = select(results.c.day).filter_by(server_id=server_id).where(results.c.player_id.not_in(hidden))
        return set(await self._database.column(query.distinct()))
