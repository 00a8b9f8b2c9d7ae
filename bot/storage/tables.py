"""The schema as it stands. A change here needs a migration beside it."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Index,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    TypeDecorator,
)


class Instant(TypeDecorator[datetime]):
    """A moment as Unix seconds, since SQLite would forget a time zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("rows", Integer, nullable=False),
    Column("passes", Integer, nullable=False),
    Column("deck", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("code", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("difficulty", Text),
    Column("asked_difficulty", Text),
    Column("par", Integer),
    Column("solution", Text, nullable=False),
    Column("hint_line", Text, nullable=False),
    Column("day", Date),
    Column("closes_at", Instant),
    Column("touched_at", Instant, nullable=False),
    # Counts up per player. Clocks tie and run backwards, so they cannot say which game is the latest.
    Column("touch_order", Integer, nullable=False),
    Index("games_by_player", "player_id", "touch_order"),
    Index("games_by_status", "status", "player_id"),
    Index("games_by_code", "code"),
)

ready_deals = Table(
    "ready_deals",
    metadata,
    Column("code", Text, primary_key=True),
    Column("key", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("par", Integer, nullable=False),
    Column("solution", Text, nullable=False),
)

days = Table(
    "days",
    metadata,
    Column("day", Date, primary_key=True),
    Column("opens_at", Instant, nullable=False),
    Column("closes_at", Instant, nullable=False),
)

dailies = Table(
    "dailies",
    metadata,
    Column("day", Date, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("deck", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("par", Integer, nullable=False),
    Column("solution", Text, nullable=False),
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
    sqlite_with_rowid=False,
)

# What is left of an erased ranked try until its day closes.
spent_tries = Table(
    "spent_tries",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("closes_at", Instant, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("player_id", BigInteger, primary_key=True, autoincrement=False),
    Column("theme", Text),
    Column("four_colour", Boolean, nullable=False),
    Column("find_pairs", Boolean, nullable=False),
    Column("text_board", Boolean, nullable=False),
    Column("lesson_offered", Boolean, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("server_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger),
    Column("role_id", BigInteger),
    Column("private_practice", Boolean, nullable=False),
    Column("posted_day", Date),
    Column("post_failed", Boolean, nullable=False),
    Column("removed_at", Instant),
)

members = Table(
    "members",
    metadata,
    Column("server_id", BigInteger, primary_key=True),
    Column("player_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Index("members_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# Named values that the processes of one installation share.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
