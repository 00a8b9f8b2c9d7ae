"""Live messages, and the claims by which one process at a time edits each."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from sqlalchemy import Executable, Integer, bindparam, case, delete, func, literal, select, update

from bot.storage.database import Database
from bot.storage.games import Write
from bot.storage.records.live import LiveMessage
from bot.storage.tables.live import FineInstant
from bot.storage.tables.live import live_messages as live

SECOND = timedelta(seconds=1)

_COLUMNS = [live.c[field.name] for field in fields(LiveMessage)]
_NO_TOKEN = {"token": None, "token_expires_at": None}
_NOW = bindparam("now", type_=FineInstant)
_MARK = update(live).where(live.c.kind == bindparam("of_kind")).values(changes=live.c.changes + 1)
_MARK_SEVERAL = _MARK.where(live.c.subject.in_(bindparam("subjects", expanding=True)))
# A list of values is compiled again at each use, which a race's taps are spared.
_MARK_ONE = _MARK.where(live.c.subject == bindparam("of_subject"))
# A wait that ends after the horizon was set by a wrong clock.
_DUE = (live.c.changes > 0) & ((live.c.free_at <= _NOW) | (live.c.free_at > bindparam("horizon")))
_OUTLOOK = select(
    func.count().filter(_DUE).label("due"),
    func.count().filter(live.c.claimed_at.between(bindparam("lately"), bindparam("horizon"))).label("begun"),
    func.min(live.c.free_at).filter(live.c.free_at > _NOW).label("free_at"),
    func.min(live.c.token_expires_at).label("token_expires_at"),
    func.min(live.c.forget_at).label("forget_at"),
)
_HELD = update(live).filter_by(message_id=bindparam("message"), claimed_at=bindparam("claim"))
_RELEASE = _HELD.values(changes=live.c.changes - bindparam("shown"))


@cache
def _outlook(kinds: tuple[str, ...]) -> Executable:
    return _OUTLOOK.where(live.c.kind.in_(list(map(literal, kinds))))


@cache
def _claim(kinds: tuple[str, ...]) -> Executable:
    urgency = case({kind: rank for rank, kind in enumerate(kinds)}, value=live.c.kind)
    first = select(live.c.message_id).where(_DUE, live.c.kind.in_(list(map(literal, kinds))))
    first = first.order_by(urgency, live.c.free_at).limit(bindparam("most", type_=Integer))
    return update(live).where(live.c.message_id.in_(first), _DUE).returning(*_COLUMNS)


class LiveStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, message: LiveMessage, now: datetime, forget_at: datetime) -> None:
        """Store a message. One that is known keeps its claim, and its token unless there is a new one."""
        row = asdict(message) | {"free_at": now, "forget_at": forget_at}
        renewed = ["kind", "subject", "forget_at", *(_NO_TOKEN if message.token else ())]
        await self._database.write(self._database.upsert(live, row, {name: row[name] for name in renewed}))

    async def of(self, kind: str, subject: str) -> list[LiveMessage]:
        rows = await self._database.rows(select(*_COLUMNS).filter_by(kind=kind, subject=subject))
        return [LiveMessage(**row) for row in rows]

    def marking(self, kind: str, subjects: Collection[str]) -> Write:
        if len(subjects) == 1:
            return Write(_MARK_ONE, {"of_kind": kind, "of_subject": next(iter(subjects))})
        return Write(_MARK_SEVERAL, {"of_kind": kind, "subjects": list(subjects)})

    async def outlook(self, kinds: Sequence[str], now: datetime, horizon: datetime) -> dict[str, Any]:
        """Count the edits that are `due` and those `begun` within a second, and find each next deadline."""
        values = {"now": now, "horizon": horizon, "lately": now - SECOND}
        return dict(await self._database.row(_outlook(tuple(kinds)), values) or {})

    async def claim(
        self, kinds: Sequence[str], most: int, now: datetime, horizon: datetime, until: datetime
    ) -> list[LiveMessage]:
        """Take stale messages that nobody holds: by the order of `kinds`, then the longest waiting."""
        values = {"now": now, "horizon": horizon, "most": most, "claimed_at": now, "free_at": until}
        async with self._database.transaction() as connection:
            rows = await connection.execute(_claim(tuple(kinds)), values)
            return [LiveMessage(**row) for row in rows.mappings()]

    async def release(
        self, claimed: LiveMessage, free_at: datetime, *, settled: bool, last: bool = False
    ) -> None:
        """End a claim. Marks made since it was taken stay, and keep even a `last` message alive."""
        held = {"message": claimed.message_id, "claim": claimed.claimed_at}
        shown = claimed.changes if settled else 0
        async with self._database.transaction() as connection:
            await connection.execute(_RELEASE, {**held, "shown": shown, "free_at": free_at})
            if last:
                # It stays for its rest, so that its edit counts towards the second's limit.
                await connection.execute(
                    _HELD.filter_by(changes=0), {**held, "forget_at": free_at, **_NO_TOKEN}
                )

    async def drop_token(self, message: LiveMessage) -> None:
        spent = update(live).filter_by(message_id=message.message_id, token=message.token)
        await self._database.write(spent.values(_NO_TOKEN))

    async def forget(self, message_id: int) -> None:
        await self._database.write(delete(live).filter_by(message_id=message_id))

    async def forget_expired(self, now: datetime) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(update(live).where(live.c.token_expires_at <= now).values(_NO_TOKEN))
            await connection.execute(delete(live).where(live.c.forget_at <= now))
