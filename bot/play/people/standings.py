"""Leaderboards, streaks and statistics, all derived from recorded results."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from bot.play.base.clock import Clock
from bot.play.base.days import ONE_DAY, Calendar, Days
from bot.play.base.jobs import Jobs
from bot.play.game.modes import Status
from bot.storage.records.results import PlayedDaily, Total
from bot.storage.store import Store
from bot.storage.tables.results import OWN


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all-time"

    def days(self, today: date) -> tuple[date, date]:
        if self is Period.YESTERDAY:
            return today - ONE_DAY, today - ONE_DAY
        first = {
            Period.TODAY: today,
            Period.WEEK: today - timedelta(days=today.weekday()),
            Period.MONTH: today.replace(day=1),
            Period.ALL_TIME: date(2000, 1, 1),
        }
        return first[self], today


def is_one_day(period: Period | date) -> bool:
    return isinstance(period, date) or period in (Period.TODAY, Period.YESTERDAY)


@dataclass(frozen=True)
class Standing:
    place: int
    total: Total


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


@dataclass(frozen=True)
class DailyStats:
    today: date
    tries: list[PlayedDaily]
    """Those that count: finished, or scored as they stood at the close."""
    days: dict[date, bool]
    """Each day played, and whether a daily was won on it."""
    streak: Streak


@dataclass(frozen=True)
class PracticeStats:
    played: int
    won: int
    won_unassisted: int


class Standings:
    def __init__(self, store: Store, clock: Clock, days: Days, jobs: Jobs) -> None:
        self._store = store
        self._days = days

    async def ranking(
        self, server_id: int, key: str, period: Period | date, calendar: Calendar
    ) -> list[Standing]:
        """Rank a server's players over a period, or on one day."""
        first, last = (period, period) if isinstance(period, date) else period.days(calendar.today.day)
        totals = await self._store.results.totals(server_id, key, first, last, calendar.last_closed)
        return rank(totals, day_order if is_one_day(period) else points_order)

    async def daily_stats(self, player_id: int, server_id: int = OWN) -> DailyStats:
        """Return a player's whole record or, given a server, the part entered and shown there."""
        calendar = await self._days.calendar()
        member = None if server_id == OWN else await self._store.servers.member(server_id, player_id)
        history = [] if member and member.hidden else await self._store.results.history(player_id, server_id)
        days = {played.day: False for played in history} | {
            played.day: True for played in history if played.won
        }
        tries = [played for played in history if played.finished or played.day <= calendar.last_closed]
        return DailyStats(calendar.today.day, tries, days, streak(days, calendar.today.day))

    async def practice_stats(self, player_id: int) -> PracticeStats:
        played = won = unassisted = 0
        for (status, assisted), games in (await self._store.games.counts(player_id, "practice")).items():
            if status != Status.PLAYING:
                played += games
                won += games * (status == Status.WON)
                unassisted += games * (status == Status.WON and not assisted)
        return PracticeStats(played, won, unassisted)

    async def server_streak(self, server_id: int, last_day: date) -> int:
        """Count the days in a row, up to and including `last_day`, on which somebody played here."""
        return run_ending(await self._store.results.days_played(server_id), last_day)


def day_order(total: Total) -> tuple[int, ...]:
    return -total.won, total.score, total.cards_left, total.moves if total.won else 0


def points_order(total: Total) -> tuple[int, ...]:
    return (-total.points,)


def rank(totals: Iterable[Total], order: Callable[[Total], tuple[int, ...]]) -> list[Standing]:
    """Give ties one place (1, 1, 3) and list them by name, so that playing earlier gains nothing."""
    ordered = sorted(totals, key=lambda total: (order(total), total.name.casefold(), total.player_id))
    places: dict[tuple[int, ...], int] = {}
    return [Standing(places.setdefault(order(total), row), total) for row, total in enumerate(ordered, 1)]


def run_ending(days: Collection[date], last: date) -> int:
    length = 0
    while last - ONE_DAY * length in days:
        length += 1
    return length


def streak(days: Collection[date], today: date) -> Streak:
    """A streak that reached yesterday is current until today is over."""
    best = max((run_ending(days, day) for day in days if day + ONE_DAY not in days), default=0)
    return Streak(run_ending(days, today) or run_ending(days, today - ONE_DAY), best)
