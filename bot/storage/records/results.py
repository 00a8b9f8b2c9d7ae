"""Days of the daily, and results."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Day:
    day: date
    opens_at: datetime
    closes_at: datetime


@dataclass(frozen=True)
class DailyResult:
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
