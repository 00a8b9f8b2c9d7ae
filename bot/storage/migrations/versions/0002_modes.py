"""Give games a mode and whole rule sets, and claim each day's post in a row of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# The rows and passes of each game of schema 0001.
_STANDARD = {
    "pyramid": (7, 1),
    "anubis": (9, 2),
    "par-pyramid": (7, 3),
    "relaxed": (7, 3),
    "apophis": (7, 3),
    "double-pyramid": (9, 3),
}


def upgrade() -> None:
    _games()
    for table in ("ready_deals", "dailies"):
        op.add_column(table, sa.Column("grader", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("players", sa.Column("autoplay", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("members", sa.Column("username", sa.Text()))
    op.create_index("results_by_game", "results", ["game_id"])
    op.create_table(
        "spoiled_deals",
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("deck_digest", sa.Text(), primary_key=True),
    )
    op.create_table(
        "shares",
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("channel_id", sa.BigInteger(), primary_key=True),
    )
    op.create_table(
        "hidden_marks",
        sa.Column("server_id", sa.BigInteger(), primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
    )
    op.create_table(
        "posts",
        sa.Column("server_id", sa.BigInteger(), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("claimed_at", sa.BigInteger(), nullable=False),
        sa.Column("retry_at", sa.BigInteger()),
    )
    op.execute(
        "INSERT INTO posts (server_id, day, claimed_at) "
        "SELECT server_id, posted_day, 0 FROM servers WHERE posted_day IS NOT NULL"
    )
    with op.batch_alter_table("servers") as servers:
        servers.drop_column("posted_day")


def _games() -> None:
    op.add_column("games", sa.Column("house_rules", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("games", sa.Column("mode", sa.Text(), nullable=False, server_default="practice"))
    op.add_column("games", sa.Column("grader", sa.Integer()))
    for name in ("hint", "marks", "origin", "tap"):
        op.add_column("games", sa.Column(name, sa.Text()))
    op.execute("UPDATE games SET mode = 'daily' WHERE closes_at IS NOT NULL")
    op.execute("UPDATE games SET mode = 'lesson' WHERE key = 'lesson'")
    op.execute("UPDATE games SET grader = 1 WHERE par IS NOT NULL")
    house_rules = sa.text(
        """UPDATE games SET house_rules = '{"rows": ' || "rows" || ', "passes": ' || passes || '}'
        WHERE key = :key AND ("rows" <> :rows OR passes <> :passes)"""
    )
    for key, (rows, passes) in _STANDARD.items():
        op.execute(house_rules.bindparams(key=key, rows=rows, passes=passes))
    with op.batch_alter_table("games") as games:
        games.drop_column("rows")
        games.drop_column("passes")
    op.create_index("games_by_tap", "games", ["player_id", "tap"], unique=True)
