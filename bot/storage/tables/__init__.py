"""The schema as it stands. A change here needs a migration beside it."""

# Importing a module adds its tables to `metadata`. Games come first, since writes lock them first.
from bot.storage.tables import games, outbox, people, races, results  # noqa: F401
from bot.storage.tables.base import metadata

__all__ = ["metadata"]
