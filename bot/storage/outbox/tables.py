"""All that the bot sends unasked. `Errand` says what the columns mean."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, text

from bot.storage.engine.columns import FineInstant, metadata

_UNSURE = text("unsure_since IS NOT NULL")

outbox = Table(
    "outbox",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("server_id", BigInteger),
    Column("player_id", BigInteger),
    Column("due_at", FineInstant),
    Column("free_at", FineInstant, nullable=False),
    Column("forget_at", FineInstant, nullable=False),
    Column("changes", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("unsure_since", FineInstant),
    Column("done", Boolean, nullable=False),
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("route", Text, nullable=False),
    Column("by_channel", Boolean, nullable=False),
    Column("language", Text),
    Column("token", Text),
    Column("token_expires_at", FineInstant),
    Index("outbox_by_due", "kind", "due_at"),
    Index("outbox_unsure", "kind", "due_at", sqlite_where=_UNSURE, postgresql_where=_UNSURE),
    Index("outbox_by_server", "server_id"),
    Index("outbox_by_player", "player_id"),
)
