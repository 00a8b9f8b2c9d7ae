"""Claims on the daily post, so that of all restarts and processes one sends it."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import delete, or_, select, update

from bot.storage.database import Database
from bot.storage.records.people import Server
from bot.storage.tables.people import servers
from bot.storage.tables.posts import posts


class PostStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def awaiting(self, day: date, hours: Collection[int] = range(24)) -> list[Server]:
        """Return the servers that want a post at one of `hours`, and whose post of `day` is not settled."""
        settled = select(posts.c.server_id).filter_by(day=day, retry_at=None)
        query = select(servers).filter_by(removed_at=None).where(servers.c.post_hour.in_(hours))
        query = query.where(servers.c.channel_id.is_not(None), servers.c.server_id.not_in(settled))
        return [Server(**row) for row in await self._database.rows(query.order_by(servers.c.server_id))]

    async def is_settled(self, server_id: int, day: date) -> bool:
        query = select(posts.c.day).filter_by(server_id=server_id, day=day, retry_at=None)
        return bool(await self._database.rows(query))

    async def claim(self, server_id: int, day: date, now: datetime, until: datetime) -> datetime | None:
        """Take a post that nobody holds, and return when it was first taken. Of many tries, one succeeds."""
        claim = self._database.insert(posts).values(
            server_id=server_id, day=day, claimed_at=now, retry_at=until
        )
        claim = claim.on_conflict_do_update(
            index_elements=posts.primary_key.columns, set_={"retry_at": until}, where=posts.c.retry_at <= now
        )
        async with self._database.transaction() as connection:
            first: datetime | None = await connection.scalar(claim.returning(posts.c.claimed_at))
        return first

    async def retry_at(self, server_id: int, day: date, when: datetime) -> None:
        await self._database.write(
            update(posts).filter_by(server_id=server_id, day=day).values(retry_at=when)
        )

    async def held_until(self, server_id: int, day: date) -> datetime | None:
        query = select(posts.c.retry_at).filter_by(server_id=server_id, day=day)
        return next(iter(await self._database.column(query)), None)

    async def seize(self, server_id: int, day: date, now: datetime, lately: datetime) -> bool:
        """Settle a post in order to send it at once, unless it was taken since `lately`."""
        taken = {"claimed_at": now, "retry_at": None, "skipped": False}
        seize = self._database.insert(posts).values(server_id=server_id, day=day, **taken)
        free = posts.c.skipped | ~posts.c.claimed_at.between(lately, now)
        return await self._database.write(
            seize.on_conflict_do_update(index_elements=posts.primary_key.columns, set_=taken, where=free)
        )

    async def skip(self, server_id: int, day: date, now: datetime) -> None:
        skipped = {"server_id": server_id, "day": day, "claimed_at": now, "skipped": True}
        await self._database.write(self._database.insert_new(posts, skipped))

    async def unskip(self, server_id: int, day: date) -> None:
        await self._database.write(delete(posts).filter_by(server_id=server_id, day=day, skipped=True))

    async def settle(self, server_id: int, day: date, now: datetime) -> None:
        """Note that a post was sent, or is not to be."""
        claim = {"server_id": server_id, "day": day, "claimed_at": now}
        await self._database.write(self._database.upsert(posts, claim, {"retry_at": None}))

    async def unseize(self, server_id: int, day: date, long_ago: datetime) -> None:
        """Let a post that was seized, and did not go out, be seized again."""
        await self._database.write(
            update(posts).filter_by(server_id=server_id, day=day).values(claimed_at=long_ago)
        )

    async def release(self, server_id: int, day: date) -> None:
        await self._database.write(delete(posts).filter_by(server_id=server_id, day=day))

    async def keep_only(self, first: date, last: date) -> None:
        await self._database.write(delete(posts).where(or_(posts.c.day < first, posts.c.day > last)))
