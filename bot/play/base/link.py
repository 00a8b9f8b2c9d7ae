"""All that `play` knows of Discord. `chat` provides the real link, as a subclass."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto

from bot.storage.engine.database import Write
from bot.storage.outbox.records import Errand


class Delivery(Enum):
    DELIVERED = auto()
    NEEDLESS = auto()
    """There turned out to be nothing to send."""
    LATER = auto()
    """It did not arrive, for a reason that will pass."""
    UNSURE = auto()
    """It may have arrived."""
    REFUSED = auto()
    GONE = auto()
    """There is no such channel, message, role or member."""
    DMS_CLOSED = auto()
    """The player takes no direct messages from the bot, or has no account any more."""


@dataclass(frozen=True)
class Receipt:
    """What became of an errand."""

    outcome: Delivery
    channel_id: int | None = None
    message_id: int | None = None
    """With `channel_id`, where a new message is."""
    wait: timedelta = timedelta(0)
    """How long Discord has told us to wait."""
    everything_waits: bool = False
    """Whether that holds for all of the bot's requests."""
    token_spent: bool = False
    also: Sequence[Write] = ()
    """What else to write in the transaction that notes this."""

    @property
    def passing(self) -> bool:
        """Whether it is worth trying again."""
        return self.outcome in (Delivery.LATER, Delivery.UNSURE)

    def adding(self, *writes: Write) -> "Receipt":
        return replace(self, also=(*self.also, *writes))


class Link:
    """As it stands, the link of a process that has no Discord."""

    def __init__(self, shards: Sequence[int] = (0,), shard_count: int = 1) -> None:
        self.shards = tuple(shards)
        self.shard_count = shard_count

    @property
    def share(self) -> float:
        """This process's part of the installation: 1 if it is the only one."""
        return len(self.shards) / self.shard_count

    @property
    def connected(self) -> bool:
        """Whether players can reach the bot."""
        return True

    def carries(self, server_id: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return (server_id >> 22) % self.shard_count in self.shards

    def has_bot(self, server_id: int) -> bool | None:
        """Whether the bot is a member of a server that this process carries, or None if that is not known."""
        return None

    async def send(self, errand: Errand, facts: object) -> Receipt:
        """Put the facts into words and make the request, once."""
        return Receipt(Delivery.LATER)
