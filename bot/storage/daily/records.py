"""Days of the daily, and results."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import IntEnum

# How many of a player's days count in a week.
BEST_DAYS = 5


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def sunday_of(day: date) -> date:
    return monday_of(day) + timedelta(days=6)


class Scoring(IntEnum):
    """How a day gives points and places. docs/daily.md has both."""

    PYRAMID = 1
    STARS = 2


@dataclass(frozen=True)
class Day:
    day: date
    opens_at: datetime
    closes_at: datetime
    scoring: int | None = Scoring.STARS


@dataclass(frozen=True)
class DailyResult:
    """How a ranked game stands."""

    finished: bool
    won: bool
    score: int
    cards_left: int
    moves: int
    points: int
    stars: int = 0
    pyramid_points: int = 0
    """Takes the place of `points` on a day of `Scoring.PYRAMID`."""


@dataclass(frozen=True)
class Total:
    """A player's results in one server over some days, added up."""

    player_id: int
    name: str
    played: int
    won: int
    points: int
    # `score`, `cards_left` and `moves` order a single day's table. They are zero for longer periods.
    score: int = 0
    cards_left: int = 0
    moves: int = 0
    stars: int = 0


@dataclass(frozen=True)
class PlayedDaily:
    day: date
    key: str
    finished: bool
    won: bool
    points: int
    stars: int
    game_id: str


@dataclass(frozen=True)
class Crown:
    """A week of one game in one server that nobody there played better."""

    monday: date
    key: str
    player_id: int
    name: str
    points: int


@dataclass(frozen=True)
class Reminder:
    player_id: int
    hour: int
    """Hours after midnight."""
    state: str
    """On, or why it is off."""
    day: date
    """The last day that has been dealt with, whether its reminder was sent or skipped."""
    unanswered: int = 0
    """Reminders sent since the player last played."""
    channel_id: int | None = None
    """Their DM channel, kept so that it is opened only once. Discord limits bots that open many."""
