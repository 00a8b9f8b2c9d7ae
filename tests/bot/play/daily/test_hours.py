from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.play.base.days import GRACE, end_of
from bot.play.daily.hours import POST_HOURS, REMINDER_HOURS, moment_of
from bot.storage.daily.records import Day

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize("when", [date(2026, 3, 29), date(2026, 6, 1), date(2026, 10, 25)], ids=str)
def test_every_hour_comes_within_its_day_and_keeps_to_the_wall_clock(when):
    opens, turns = (
        datetime.combine(when + timedelta(days), time(), BERLIN).astimezone(UTC) for days in (0, 1)
    )
    day = Day(when, opens, turns + GRACE)
    assert all(opens <= moment_of(day, hour) < end_of(day) for hour in REMINDER_HOURS)
    assert min(moment_of(day, hour) for hour in POST_HOURS) == opens + GRACE
    assert [moment_of(day, hour).astimezone(BERLIN).hour for hour in (0, 1, 3, 19, 23)] == [0, 1, 3, 19, 23]
