"""Which moves played themselves, which games a race has closed, and the indexes that deleting needs."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    # Nothing tells which of the moves so far played themselves, so Undo takes those back one at a time.
    op.add_column("games", sa.Column("autoplayed", sa.Text(), nullable=False, server_default=""))
    op.add_column("games", sa.Column("closed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE games SET closed = true WHERE id IN "
        "(SELECT game_id FROM race_runs JOIN races ON races.id = race_id WHERE phase = 'over')"
    )
    for table in ("same_cards", "races", "race_deals", "racers", "race_runs"):
        op.create_index(f"{table}_by_server", table, ["server_id"])
    op.create_index("role_holders_by_player", "role_holders", ["player_id"])
