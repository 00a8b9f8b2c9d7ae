"""The hours of a day of the daily, counted from its midnight, at which posts and reminders go out."""

from datetime import datetime, timedelta

from bot.play.base.days import end_of
from bot.storage.daily.records import Day, Reminder

HOUR = timedelta(hours=1)
REMINDER_HOURS = range(24)
# A post tells of the day before, which closes an hour after midnight.
POST_HOURS = range(1, 24)
# Daylight saving changes the clocks before this hour. Earlier hours are counted from the start of the day,
# and later ones back from its end, so that both match the local time.
_AFTER_A_CHANGE = 3


def moment_of(day: Day, hour: int) -> datetime:
    """Return when an hour comes. On a day of 23 or 25 hours too, it comes once, and before midnight."""
    if hour < _AFTER_A_CHANGE:
        return day.opens_at + hour * HOUR
    return max(end_of(day) - (24 - hour) * HOUR, day.opens_at + HOUR)


def hours_come(day: Day, now: datetime) -> list[int]:
    return [hour for hour in REMINDER_HOURS if moment_of(day, hour) <= now]


def suggested_hour(reminder: Reminder | None, today: Day, now: datetime) -> int:
    """Somebody who plays at this hour today is likely to be free at the same hour tomorrow."""
    return reminder.hour if reminder else hours_come(today, now)[-1]


def next_time(day: Day, hour: int, *, done: bool) -> datetime:
    """Return when `hour` comes on this day or, if this day's is `done`, on the next."""
    return end_of(day) + hour * HOUR if done else moment_of(day, hour)
