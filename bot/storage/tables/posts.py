"""The daily post."""

from sqlalchemy import BigInteger, Column, Date, Table

from bot.storage.tables.base import Instant, metadata

# A row claims the post that follows the close of `day`. With `retry_at`, it may not have arrived yet.
posts = Table(
    "posts",
    metadata,
    Column("server_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("claimed_at", Instant, nullable=False),
    Column("retry_at", Instant),
)
