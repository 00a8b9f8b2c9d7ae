"""Who has played the cards of a public practice game."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "same_cards",
        sa.Column("circle", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.BigInteger(), primary_key=True),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("server_id", sa.BigInteger()),
    )
    op.create_index("same_cards_by_game", "same_cards", ["game_id"])
    op.create_index("same_cards_by_player", "same_cards", ["player_id"])
