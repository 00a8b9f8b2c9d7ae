from datetime import UTC, date, datetime, timedelta
from itertools import groupby, pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.play.base.days import Days, end_of

HOUR = timedelta(hours=1)


async def calendar_at(store, now, zone):
    return await Days(store, lambda: now, ZoneInfo(zone)).calendar()


@pytest.mark.parametrize(
    ("zone", "first", "hours"),
    [
        ("Europe/Berlin", date(2026, 3, 28), 23),
        ("Europe/Berlin", date(2026, 10, 24), 25),
        # Here the clocks change at midnight itself.
        ("America/Havana", date(2026, 3, 7), 23),
        ("America/Havana", date(2026, 10, 31), 25),
    ],
)
async def test_days_of_23_and_25_hours_neither_skip_nor_repeat(store, zone, first, hours):
    start = datetime(first.year, first.month, first.day, 12, tzinfo=UTC)
    seen = [(await calendar_at(store, start + HOUR * hour, zone)).today.day for hour in range(50)]
    runs = [(day, len(list(run))) for day, run in groupby(seen)]
    assert [day for day, _ in runs] == [first + timedelta(days=number) for number in range(3)]
    assert runs[1][1] == hours


async def test_a_day_closes_one_hour_after_its_midnight(store):
    midnight = datetime(2026, 6, 1, 15, tzinfo=UTC)
    moments = (midnight - HOUR, midnight, midnight + HOUR - timedelta(seconds=1), midnight + HOUR)
    open_days = [
        [day.day.day for day in (await calendar_at(store, now, "Asia/Tokyo")).open_days] for now in moments
    ]
    assert open_days == [[1], [2, 1], [2, 1], [2]]


@pytest.mark.parametrize(
    "zones", [("Pacific/Kiritimati", "Etc/GMT+12"), ("Etc/GMT+12", "Pacific/Kiritimati")]
)
async def test_the_widest_change_of_zone_reopens_nothing_and_leaves_no_gap(store, zones):
    start, calendars = datetime(2026, 6, 1, tzinfo=UTC), []
    for hour in range(0, 120, 2):
        now = start + HOUR * hour
        calendars.append(await calendar_at(store, now, zones[hour > 30]))
        assert calendars[-1].today.opens_at <= now < end_of(calendars[-1].today)
    assert all(a.last_closed <= b.last_closed and a.today.day <= b.today.day for a, b in pairwise(calendars))
    assert calendars[-1].today.day == now.astimezone(ZoneInfo(zones[1])).date()
