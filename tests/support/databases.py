"""Databases for tests."""

from contextlib import asynccontextmanager

from sqlalchemy import event, inspect

from bot.storage.database import Database
from bot.storage.tables import metadata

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


def replaying(upgrade):
    """Let Alembic build the first empty database of each kind, and repeat its writes on the others."""
    scripts = {}

    def quick_upgrade(connection):
        if inspect(connection).get_table_names():
            upgrade(connection)
        elif connection.dialect.name in scripts:
            for statement, values in scripts[connection.dialect.name]:
                connection.exec_driver_sql(statement, values)
        else:
            script = []

            def note(_connection, _cursor, statement, values, *_):
                if not statement.lstrip().upper().startswith(("SELECT", "PRAGMA")):
                    script.append((statement, values))

            event.listen(connection, "after_cursor_execute", note)
            upgrade(connection)
            scripts[connection.dialect.name] = script.copy()

    return quick_upgrade


async def rows_of(store, player_id):
    """Return the rows that a player's export is made of, by table."""
    return {name: [row async for row in rows] for name, rows in store.players.rows_of(player_id).items()}
