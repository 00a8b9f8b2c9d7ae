"""Alembic's entry point. `bot.storage.engine.schema` hands it a locked connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
