"""Messages that are edited as what they show changes."""

from datetime import UTC, datetime

from sqlalchemy import BigInteger, Boolean, Column, Dialect, Index, Integer, Table, Text, TypeDecorator

from bot.storage.tables.base import metadata


class FineInstant(TypeDecorator[datetime]):
    """A moment as Unix milliseconds."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else round(value.timestamp() * 1000)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value / 1000, UTC)


# It has no `player_id`, which keeps its tokens out of every export.
live_messages = Table(
    "live_messages",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("by_channel", Boolean, nullable=False),
    Column("language", Text),
    Column("token", Text),
    Column("token_expires_at", FineInstant),
    # How often it has been marked stale since the state that it shows.
    Column("changes", Integer, nullable=False),
    Column("claimed_at", FineInstant),
    # The end of an editor's claim, or of the rest after an edit.
    Column("free_at", FineInstant, nullable=False),
    Column("forget_at", FineInstant, nullable=False),
    Index("live_messages_by_subject", "kind", "subject"),
)
