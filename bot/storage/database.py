"""The connection to SQLite or PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from asyncpg import InterfaceError, PostgresError  # type: ignore[import-untyped]
from sqlalchemy import URL, Executable, RowMapping, Table, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import CommandError
from bot.storage.schema import SchemaError, migrate

PATIENCE_SECONDS = 5
_READERS = 3

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_URL_FORMS = "DATABASE_URL must look like sqlite:///FILE or postgresql://USER@HOST/NAME."
_POSTGRES_OPTIONS = {"host", "port", "passfile", "ssl", "target_session_attrs"}


class DatabaseError(CommandError):
    """The database cannot be used."""


def parse_url(typed: str) -> URL:
    """Return DATABASE_URL with the driver we use, or raise `DatabaseError`."""
    try:
        url = make_url(typed)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise DatabaseError(_URL_FORMS) from None
    if url.get_backend_name() == "sqlite":
        # Without a file SQLite works in memory, and a restart would lose every game.
        if url.host or url.database in (None, "", ":memory:"):
            raise DatabaseError(_URL_FORMS)
        return url
    if "@" in (url.host or ""):
        raise DatabaseError("In DATABASE_URL, write an @ in the password as %40.")
    # Hosting providers hand out libpq's name for what asyncpg calls ssl.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if unknown := query.keys() - _POSTGRES_OPTIONS:
        raise DatabaseError(f"Remove from DATABASE_URL what the driver lacks: {', '.join(sorted(unknown))}.")
    return url.set(query=query)


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.path = Path(self.url.database or "").resolve()
        # SQLite has one writer at a time and makes the others poll; a queue of our own is fairer and faster.
        writers = 1 if self.is_sqlite else 5
        self._writers = asyncio.Semaphore(writers)
        self._engine = self._create_engine(writers)
        # Readers have a pool of their own, since switching a connection's mode costs more than a read.
        self._reader = self._create_engine(
            _READERS, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
        )
        if self.is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _overwrite_deleted_rows)

    def _create_engine(self, connections: int, **options: Any) -> AsyncEngine:
        timeouts = ("timeout",) if self.is_sqlite else ("timeout", "command_timeout")
        return create_async_engine(
            self.url,
            connect_args=dict.fromkeys(timeouts, PATIENCE_SECONDS),
            pool_size=connections,
            # Under load, overflow connections would be opened and closed by the hundred.
            max_overflow=0,
            # A restarted PostgreSQL leaves dead connections in the pool.
            pool_pre_ping=not self.is_sqlite,
            # Parameters hold the daily secret and players' data, and errors are logged.
            hide_parameters=True,
            **options,
        )

    async def open(self) -> None:
        """Create or migrate the tables, or raise `DatabaseError`."""
        async with self.explaining_failure():
            if self.is_sqlite and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # Owner only: it holds the daily secret.
                self.path.touch(mode=0o600)
            async with self._engine.begin() as connection:
                await connection.run_sync(migrate)
            if self.is_sqlite:
                await self._use_write_ahead_log()

    async def _use_write_ahead_log(self) -> None:
        # Unlike a write, this switch fails at once if another process holds the lock.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                await self.rows(text("PRAGMA journal_mode = WAL"))
                return
            except OperationalError:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.05)

    def require_file(self) -> None:
        """Raise `DatabaseError` rather than let SQLite create an empty database at a mistyped path."""
        if self.is_sqlite and not self.path.is_file():
            raise DatabaseError(f"There is no database at {self.path}.")

    async def empty_log(self) -> None:
        """Drop the old copies of deleted rows that SQLite's write-ahead log still holds."""
        if self.is_sqlite:
            await self.rows(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        await self._reader.dispose()
        await self._engine.dispose()

    @asynccontextmanager
    async def explaining_failure(self) -> AsyncIterator[None]:
        """Turn whatever the drivers raise into a `DatabaseError`."""
        try:
            yield
        except (SQLAlchemyError, PostgresError, InterfaceError, OSError, SchemaError) as error:
            cause = " ".join(str(getattr(error, "orig", error)).split()) or "it does not answer"
            raise DatabaseError(f"Cannot use the database {self.url.set(query={})}: {cause}") from error

    async def rows(self, query: Executable, values: Mapping[str, Any] | None = None) -> Sequence[RowMapping]:
        async with self._reader.connect() as connection:
            return (await connection.execute(query, values)).mappings().all()

    async def row(self, query: Executable, values: Mapping[str, Any] | None = None) -> RowMapping | None:
        return next(iter(await self.rows(query, values)), None)

    async def column(self, query: Executable) -> list[Any]:
        return [next(iter(row.values())) for row in await self.rows(query)]

    async def write(self, statement: Executable, values: Mapping[str, Any] | None = None) -> bool:
        """Run one statement and say whether it changed a row."""
        async with self.transaction() as connection:
            return (await connection.execute(statement, values)).rowcount > 0

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Commit on leaving. SQLite locks at the first write, so begin with one."""
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            await self._writers.acquire()
        try:
            async with self._engine.begin() as connection:
                yield connection
        finally:
            self._writers.release()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Return an INSERT that has the ON CONFLICT methods."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def insert_new(self, table: Table, values: Mapping[str, Any]) -> Executable:
        """Return an INSERT that yields to a row with the same key."""
        return self.insert(table).values(values).on_conflict_do_nothing()

    def upsert(self, table: Table, values: Mapping[str, Any], changes: Mapping[str, Any]) -> Executable:
        """Return a statement that makes `changes` to a row, inserting it as `values` if it is new."""
        insert = self.insert(table).values({**values, **changes})
        return insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=changes)


def _overwrite_deleted_rows(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute("PRAGMA secure_delete = ON")
