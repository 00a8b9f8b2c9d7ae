"""One outbox in place of the claims on posts and the table of live messages."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    outbox = op.create_table(
        "outbox",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("free_at", sa.BigInteger(), nullable=False),
        sa.Column("forget_at", sa.BigInteger(), nullable=False),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("unsure_since", sa.BigInteger()),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("route", sa.Text(), nullable=False),
        sa.Column("by_channel", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("token", sa.Text()),
        sa.Column("token_expires_at", sa.BigInteger()),
    )
    op.create_index("outbox_by_due", "outbox", ["kind", "due_at"])
    unsure = sa.text("unsure_since IS NOT NULL")
    op.create_index(
        "outbox_unsure", "outbox", ["kind", "due_at"], sqlite_where=unsure, postgresql_where=unsure
    )
    op.create_index("outbox_by_server", "outbox", ["server_id"])
    op.create_index("outbox_by_player", "outbox", ["player_id"])
    blank = dict.fromkeys(outbox.c.keys()) | {"free_at": 0, "changes": 0, "attempts": 0, "by_channel": True}
    # Of two live messages on one subject, the newer is kept up to date.
    rows = {(row["kind"], row["subject"]): blank | row for row in (*_posts(), *_live_messages())}
    op.bulk_insert(outbox, list(rows.values()))
    op.drop_table("posts")
    op.drop_table("live_messages")
    op.add_column("servers", sa.Column("roster", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("role_holders", sa.Column("state", sa.Text(), nullable=False, server_default="held"))


def _posts() -> list[dict[str, Any]]:
    """A claim was kept under the day before its post's. A post that may have arrived is not sent again."""
    claims = sa.text("SELECT server_id, day, skipped FROM posts").columns(day=sa.Date())
    return [
        {
            "kind": "post",
            "subject": f"{server_id} {day + timedelta(days=1)}",
            "server_id": server_id,
            "forget_at": 1000 * int(datetime.combine(day + timedelta(days=4), time(), UTC).timestamp()),
            "done": not skipped,
            "route": "channel",
        }
        for server_id, day, skipped in op.get_bind().execute(claims)
    ]


def _live_messages() -> list[dict[str, Any]]:
    """Tokens are left behind, since nothing tells their route. The next tap on a message brings a new one."""
    columns = (
        "kind, subject, server_id, channel_id, message_id, by_channel, language, changes, free_at, forget_at"
    )
    messages = sa.text(f"SELECT {columns} FROM live_messages ORDER BY message_id").columns(
        by_channel=sa.Boolean()
    )
    return [
        {
            **row,
            "due_at": row["free_at"] if row["changes"] else None,
            "done": True,
            "route": "channel" if row["kind"] == "post" else "original",
        }
        for row in op.get_bind().execute(messages).mappings()
    ]
