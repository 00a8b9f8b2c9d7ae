"""Players and servers."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Preferences:
    player_id: int
    theme: str | None = None
    four_colour: bool = False
    find_pairs: bool = False
    text_board: bool = False
    lesson_offered: bool = False
    """Whether the offer of the lesson has been taken, turned down or outgrown."""
    autoplay: bool = True


@dataclass(frozen=True)
class Server:
    server_id: int
    channel_id: int | None = None
    role_id: int | None = None
    private_practice: bool = False
    post_failed: bool = False
    removed_at: datetime | None = None


@dataclass(frozen=True)
class Member:
    server_id: int
    player_id: int
    name: str
    hidden: bool = False
    username: str | None = None
    """Unique on Discord, so it tells two players of one name apart."""
