"""Streaks and their freezes, worked out from the days played."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from bot.play.base.days import ONE_DAY

DAYS_FOR_A_FREEZE = 7
MOST_FREEZES = 2


@dataclass(frozen=True)
class Streak:
    current: int
    best: int
    freezes: int = 0
    """How many are in hand."""
    frozen: frozenset[date] = frozenset()
    """The missed days on which one was spent."""


def streak(days: Collection[date], today: date, away: Collection[date] = ()) -> Streak:
    """A frozen day, or one on which the bot was away, keeps a streak and adds nothing to it.

    Today is not missed until it is over.
    """
    current = best = freezes = played = 0
    frozen, first = set(), min(days, default=today)
    for day in (first + ONE_DAY * number for number in range((today - first).days + 1)):
        if day in days:
            current, played = current + 1, played + 1
            best = max(best, current)
            freezes = min(MOST_FREEZES, freezes + (played % DAYS_FOR_A_FREEZE == 0))
        elif day == today or day in away:
            continue
        elif freezes:
            freezes -= 1
            frozen.add(day)
        else:
            current = 0
    return Streak(current, best, freezes, frozenset(frozen))


def run_ending(days: Collection[date], last: date, away: Collection[date] = ()) -> int:
    """Count the days played in a row up to `last`, with no freezes."""
    length = 0
    while last in days or last in away:
        length += last in days
        last -= ONE_DAY
    return length
