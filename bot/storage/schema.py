"""Bringing a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

# Any number does, as long as every process uses the same one.
_MIGRATION_LOCK = 1313


class SchemaError(Exception):
    """The database belongs to a release that this one does not know."""


def migrate(connection: Connection) -> None:
    """Run the missing migrations in one transaction, one process at a time."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.storage:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known:
        raise SchemaError(
            f"it is from a newer release (schema {found}) and was left as it is. Upgrade the bot."
        )
    command.upgrade(config, "head")
    # With nothing to migrate, a read-only database would otherwise go unnoticed until the first move.
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
