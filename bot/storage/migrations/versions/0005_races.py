"""Live messages and races."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "live_messages",
        sa.Column("message_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("by_channel", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("token", sa.Text()),
        sa.Column("token_expires_at", sa.BigInteger()),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.Column("claimed_at", sa.BigInteger()),
        sa.Column("free_at", sa.BigInteger(), nullable=False),
        sa.Column("forget_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("live_messages_by_subject", "live_messages", ["kind", "subject"])
    op.create_table(
        "races",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.Text(), nullable=False),
        sa.Column("deals", sa.Integer(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("sphinx", sa.Text()),
        sa.Column("challenge", sa.Boolean(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("by_token", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("rematch_of", sa.Text()),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.Column("deal", sa.Integer(), nullable=False),
        sa.Column("began_at", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
    )
    op.create_index("races_by_due", "races", ["due_at"])
    op.create_index("races_by_rematch", "races", ["rematch_of"], unique=True)
    op.create_table(
        "race_deals",
        sa.Column("race_id", sa.Text(), primary_key=True),
        sa.Column("deal", sa.Integer(), primary_key=True),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("deck", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.Text(), nullable=False),
        sa.Column("par", sa.Integer(), nullable=False),
        sa.Column("solution", sa.Text(), nullable=False),
        sa.Column("grader", sa.Integer(), nullable=False),
        sa.Column("sphinx_moves", sa.Text(), nullable=False),
        sa.Column("sphinx_steps", sa.Text(), nullable=False),
    )
    op.create_table(
        "racers",
        sa.Column("race_id", sa.Text(), primary_key=True),
        sa.Column("lane", sa.Integer(), primary_key=True),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("name", sa.Text()),
        sa.Column("computer", sa.Boolean(), nullable=False),
        sa.Column("invited", sa.Boolean(), nullable=False),
        sa.Column("has_left", sa.Boolean(), nullable=False),
        sa.Column("place", sa.Integer()),
        sa.Column("rating_before", sa.Integer()),
        sa.Column("rating_after", sa.Integer()),
    )
    op.create_index("racers_by_player", "racers", ["player_id"])
    op.create_table(
        "race_runs",
        sa.Column("race_id", sa.Text(), primary_key=True),
        sa.Column("deal", sa.Integer(), primary_key=True),
        sa.Column("lane", sa.Integer(), primary_key=True),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("game_id", sa.Text()),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("moved_at", sa.BigInteger()),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("cleared", sa.Integer(), nullable=False),
        sa.Column("stars", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
    )
    op.create_index("race_runs_by_player", "race_runs", ["player_id"])
    op.create_table(
        "ratings",
        sa.Column("server_id", sa.BigInteger(), primary_key=True),
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("races", sa.Integer(), nullable=False),
    )
    op.create_index("ratings_by_player", "ratings", ["player_id"])
