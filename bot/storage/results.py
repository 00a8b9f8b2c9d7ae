"""Ranked results as servers see them."""

import asyncio
from datetime import date

from sqlalchemy import Integer, cast, func, or_, select

from bot.storage.database import Database
from bot.storage.records.results import PlayedDaily, Total
from bot.storage.tables.people import members
from bot.storage.tables.results import OWN, results

# A daily that was only opened is no game played.
_PLAYED = results.c.moves > 0


class ResultStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # The one slow read. Several at once would take every connection and hold up other players' moves.
        self._adding_up = asyncio.Lock()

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
            .where(results.c.day.between(first, last), _PLAYED)
            .where(or_(results.c.finished, results.c.day <= closed))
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
        query = query.where(results.c.player_id == player_id, results.c.server_id + 0 == server_id, _PLAYED)
        rows = await self._database.rows(query)
        return [PlayedDaily(**row) for row in rows]

    async def days_played(self, server_id: int) -> set[date]:
        hidden = select(members.c.player_id).filter_by(server_id=server_id, hidden=True)
        query = select(results.c.day).filter_by(server_id=server_id).where(results.c.player_id.not_in(hidden))
        return set(await self._database.column(query.where(_PLAYED).distinct()))
