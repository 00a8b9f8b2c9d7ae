"""The days of the daily, and how each ranked try went."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, PrimaryKeyConstraint, Table, Text

from bot.storage.tables.base import Instant, metadata

days = Table(
    "days",
    metadata,
    Column("day", Date, primary_key=True),
    Column("opens_at", Instant, nullable=False),
    Column("closes_at", Instant, nullable=False),
)

# A ranked try has one row under OWN and a copy for each server it entered. Rows are kept in server
# order, so a leaderboard reads one run of the table however many other servers there are.
OWN = 0
results = Table(
    "results",
    metadata,
    Column("server_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("player_id", BigInteger, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
    Column("cards_left", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    PrimaryKeyConstraint(
        "server_id", "key", "day", "player_id", postgresql_include=["finished", "won", "points"]
    ),
    Index("results_by_player", "player_id", "day", "key", "server_id"),
    Index("results_by_game", "game_id"),
    sqlite_with_rowid=False,
)

# What is left of an erased ranked try until its day closes.
spent_tries = Table(
    "spent_tries",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("closes_at", Instant, nullable=False),
)

# The channels in which a result has been shared.
shares = Table(
    "shares",
    metadata,
    Column("player_id", BigInteger, primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
)
