"""Store a race's downtime and why it went unrated, and which rated races were repeats."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("races", sa.Column("unrated_because", sa.Text()))
    op.add_column("races", sa.Column("attended_at", sa.BigInteger()))
    op.add_column("races", sa.Column("seconds_down", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("racers", sa.Column("repeated", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("ratings", sa.Column("repeats", sa.Integer(), nullable=False, server_default="0"))
