"""A message that the bot keeps up to date."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, kw_only=True)
class LiveMessage:
    kind: str
    subject: str
    """What it shows, in the kind's own terms."""
    server_id: int | None
    channel_id: int
    message_id: int
    by_channel: bool = True
    """Whether the bot may edit it as a member of its channel. If not, only a token can."""
    token: str | None = field(default=None, repr=False)
    token_expires_at: datetime | None = None
    language: str | None = None
    """The language that Discord reported for its readers, if it is not its server's last one."""
    changes: int = 0
    claimed_at: datetime | None = None
