"""The daily post."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Table, false

from bot.storage.tables.base import Instant, metadata

# A row claims the post that follows the close of `day`. With `retry_at`, it may not have arrived yet.
posts = Table(
    "posts",
    metadata,
    Column("server_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("claimed_at", Instant, nullable=False),
    Column("retry_at", Instant),
    # Posting was turned on after that day's hour, so nothing was sent.
    Column("skipped", Boolean, nullable=False, server_default=false()),
)
