"""Databases for tests."""

from contextlib import aclosing, asynccontextmanager

from sqlalchemy import event, inspect

from bot.storage.engine.database import Database
from bot.storage.store import metadata

# The simplest table, for tests that need any.
facts = metadata.tables["facts"]


@asynccontextmanager
async def opened(url):
    database = Database(url)
    try:
        await database.open()
        yield database
    finally:
        await database.close()


class _CompiledStatements(dict):
    """SQLAlchemy files each under its engine's own dialect object. Here the dialect's name is enough."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def throwaway(initialise):
    """Let SQLite's engines share what they compile, and never wait for the disk."""
    compiled = _CompiledStatements()

    def quick_initialise(async_engine, engine):
        initialise(async_engine, engine)
        if engine.name == "sqlite":
            engine.update_execution_options(compiled_cache=compiled)
            event.listen(engine, "connect", _never_sync)

    return quick_initialise


def _never_sync(connection, _record):
    connection.cursor().execute("PRAGMA synchronous = OFF")


def replaying(upgrade):
    """Let Alembic build the first empty database of each kind, and make the others the same."""
    copiers = {}

    def quick_upgrade(connection):
        kind = connection.dialect.name
        if inspect(connection).get_table_names():
            upgrade(connection)
        elif kind in copiers:
            copiers[kind](connection)
        else:
            copiers[kind] = (_from_its_dump if kind == "sqlite" else _from_its_writes)(upgrade, connection)

    return quick_upgrade


async def rows_of(store, player_id):
    """Return the rows that a player's export is made of, by table."""
    async with store.players.rows_of(player_id) as tables:
        return {name: [row async for row in rows] for name, rows in tables.items()}


def _from_its_dump(upgrade, first):
    upgrade(first)
    # With no BEGIN and COMMIT, since a migration is in a transaction already.
    _, *script, _ = _sqlite3_of(first).iterdump()

    def copy(connection):
        for statement in script:
            _sqlite3_of(connection).execute(statement)

    return copy


def _sqlite3_of(connection):
    """Going round aiosqlite saves three trips to its thread for each statement."""
    return connection.connection.driver_connection._conn


def _from_its_writes(upgrade, first):
    writes = []

    def note(_connection, _cursor, statement, values, *_):
        if not statement.lstrip().upper().startswith("SELECT"):
            writes.append((statement, values))

    event.listen(first, "after_cursor_execute", note)
    upgrade(first)
    script = writes.copy()

    def copy(connection):
        for statement, values in script:
            connection.exec_driver_sql(statement, values)

    return copy


async def streamed(database, query):
    async with database.long_snapshot() as stream, aclosing(stream(query)) as rows:
        async for row in rows:
            yield row
