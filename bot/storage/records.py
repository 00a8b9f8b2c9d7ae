"""What the tables hold, as plain values. Cards and moves are in the notation of docs/rules.md."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    id: str
    player_id: int
    key: str
    rows: int
    passes: int
    deck: str
    moves: str = ""
    revision: int = 0
    """Grows with every change, undo included, so a button fits one moment of one game."""
    status: str = "playing"
    assisted: bool = False
    private: bool = False
    code: str = ""
    verdict: str = "unknown"
    """What is proved of the deal."""
    difficulty: str | None = None
    asked_difficulty: str | None = None
    """What the player asked for and New game asks again: a difficulty, or any shuffle."""
    par: int | None = None
    solution: str = ""
    """The shortest win known, from the deal."""
    hint_line: str = ""
    """The win, from the deal, that the last hint or review found."""
    day: date | None = None
    closes_at: datetime | None = None
    """Set for a ranked game only."""


@dataclass(frozen=True)
class ReadyDeal:
    code: str
    key: str
    difficulty: str
    par: int
    solution: str


@dataclass(frozen=True)
class Day:
    day: date
    opens_at: datetime
    closes_at: datetime


@dataclass(frozen=True)
class Daily:
    day: date
    key: str
    deck: str
    difficulty: str
    par: int
    solution: str


@dataclass(frozen=True)
class Result:
    """How a ranked game stands."""

    finished: bool
    won: bool
    score: int
    cards_left: int
    moves: int
    points: int


@dataclass(frozen=True)
class Total:
    """A player's results in one server over some days, added up."""

    player_id: int
    name: str
    played: int
    won: int
    points: int
    # These three are of use for a single day only, and zero otherwise.
    score: int = 0
    cards_left: int = 0
    moves: int = 0


@dataclass(frozen=True)
class PlayedDaily:
    day: date
    key: str
    finished: bool
    won: bool
    points: int


@dataclass(frozen=True)
class Preferences:
    player_id: int
    theme: str | None = None
    four_colour: bool = False
    find_pairs: bool = False
    text_board: bool = False
    lesson_offered: bool = False


@dataclass(frozen=True)
class Server:
    server_id: int
    channel_id: int | None = None
    role_id: int | None = None
    private_practice: bool = False
    posted_day: date | None = None
    post_failed: bool = False
    removed_at: datetime | None = None


@dataclass(frozen=True)
class Member:
    server_id: int
    player_id: int
    name: str
    hidden: bool = False
