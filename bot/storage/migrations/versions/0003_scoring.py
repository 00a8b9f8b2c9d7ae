"""Store how each day is scored, each result's stars, running sums, and the badges announced."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_MONDAY = {
    "sqlite": "date(day, 'weekday 0', '-6 days')",
    "postgresql": "CAST(date_trunc('week', CAST(day AS timestamp)) AS date)",
}


def upgrade() -> None:
    # Which days have opened is for the bot's clock to say, so `scoring` stays empty here.
    op.add_column("days", sa.Column("scoring", sa.Integer()))
    op.add_column("days", sa.Column("seconds_down", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("results", sa.Column("stars", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        """UPDATE results SET stars = CASE
            WHEN NOT won THEN 1
            WHEN moves <= (SELECT par FROM games WHERE games.id = results.game_id) THEN 3
            ELSE 2
        END WHERE score = 0"""
    )
    op.create_table(
        "announcements",
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("badge", sa.Text(), primary_key=True),
        sa.Column("ending", sa.Text(), nullable=False),
    )
    _totals()
    _weeks()


def _totals() -> None:
    op.create_table(
        "totals",
        sa.Column("server_id", sa.BigInteger(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("played", "won", "points", "stars")),
        sqlite_with_rowid=False,
    )
    op.execute(
        """INSERT INTO totals
        SELECT server_id, key, player_id, count(*), sum(CAST(won AS integer)), sum(points), sum(stars)
        FROM results WHERE server_id <> 0 AND moves > 0 GROUP BY server_id, key, player_id"""
    )
    op.create_index("totals_by_player", "totals", ["player_id"])


def _weeks() -> None:
    op.create_table(
        "weeks",
        sa.Column("server_id", sa.BigInteger(), primary_key=True),
        sa.Column("monday", sa.Date(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("points", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    monday = _MONDAY[op.get_bind().dialect.name]
    op.execute(
        f"""INSERT INTO weeks SELECT server_id, monday, key, player_id, sum(points) FROM (
            SELECT server_id, {monday} AS monday, key, player_id, points,
                row_number() OVER (PARTITION BY server_id, {monday}, key, player_id ORDER BY points DESC) AS n
            FROM results WHERE server_id <> 0 AND moves > 0
        ) AS ranked WHERE n <= 5 GROUP BY server_id, monday, key, player_id"""
    )
    op.create_index("weeks_by_points", "weeks", ["server_id", "monday", "key", "points"])
    op.create_index("weeks_by_player", "weeks", ["player_id"])
