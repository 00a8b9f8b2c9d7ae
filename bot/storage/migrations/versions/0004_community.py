"""Add the hour of the post, champion roles, reminders and languages."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("players", "servers"):
        op.add_column(table, sa.Column("language", sa.Text()))
        op.add_column(table, sa.Column("seen_language", sa.Text()))
    op.add_column("servers", sa.Column("post_hour", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("servers", sa.Column("welcomed_in", sa.BigInteger()))
    op.add_column("servers", sa.Column("crowned_on", sa.Date()))
    op.add_column("servers", sa.Column("champion_role_id", sa.BigInteger()))
    op.add_column("servers", sa.Column("role_week", sa.Date()))
    for table, name in (("servers", "role_failed"), ("posts", "skipped")):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "role_holders",
        sa.Column("server_id", sa.BigInteger(), primary_key=True),
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("role_id", sa.BigInteger(), primary_key=True),
    )
    op.create_table(
        "reminders",
        sa.Column("player_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("hour", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("unanswered", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger()),
    )
