"""A consistent copy of a SQLite database that is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import DatabaseError
from bot.storage.engine.database import Database


def back_up(database_url: str, target: Path) -> None:
    """Write the copy to a new file, or raise `DatabaseError` and leave none."""
    database = Database(database_url)
    if not database.is_sqlite:
        raise DatabaseError("This command copies SQLite databases. Back up PostgreSQL with pg_dump.")
    database.require_file()
    try:
        # Owner only: the copy holds the daily secret.
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise DatabaseError(f"Cannot write {target}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(database.path)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))
    except sqlite3.Error as error:
        target.unlink()
        raise DatabaseError(f"Cannot copy {database.path}: {error}.") from error
