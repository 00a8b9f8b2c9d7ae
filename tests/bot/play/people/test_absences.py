import asyncio
from datetime import timedelta

import pytest

from bot.play.base.link import Link
from tests.support.dailies import MONDAY


async def run(site, first_hour, last_hour):
    """Start the bot, and keep it running, in hours from the first Monday's midnight."""
    site.at(0, first_hour)
    await site.start()
    while site.now <= site.now.replace(day=MONDAY.day, hour=0, minute=0) + timedelta(hours=last_hour):
        calendar = await site.services.days.calendar()
        await site.services.days.add_day_after(calendar.today)
        site.now = await site.standings.absences.pulse()


async def away(site):
    today = (await site.services.days.calendar()).today.day
    return {(day - MONDAY).days for day in await site.standings.absences.before(today)}


@pytest.mark.parametrize(
    ("runs", "days"),
    [
        pytest.param([(20, 30), (32, 49)], set(), id="a restart"),
        pytest.param([(20, 40), (46, 49)], {1}, id="an evening"),
        pytest.param([(20, 23), (36, 36), (48, 49)], {1}, id="up for a minute"),
        pytest.param([(20, 26), (29, 32), (35, 49)], {1}, id="outages add up"),
        pytest.param([(20, 23), (96, 97)], {1, 2, 3}, id="days stored ahead, and days with no row"),
    ],
)
async def test_days_on_which_the_bot_was_away(new_site, runs, days):
    for hours in runs:
        await run(new_site, *hours)
    assert await away(new_site) == days


async def test_a_day_that_the_host_slept_through_counts(new_site):
    await run(new_site, 20, 23)
    new_site.at(2)
    await new_site.standings.absences.pulse()
    assert await away(new_site) == {1}


async def test_two_processes_count_an_outage_once(new_site):
    await run(new_site, 20, 26)
    new_site.at(1, 6)
    pulses = []
    for _ in range(2):
        await new_site.start()
        pulses.append(new_site.standings.absences.pulse())
    await asyncio.gather(*pulses)
    await run(new_site, 31, 49)
    assert await away(new_site) == set()


async def test_an_evening_without_a_connection_to_discord_counts(new_site, monkeypatch):
    await run(new_site, 20, 40)
    absences = new_site.standings.absences
    monkeypatch.setattr(Link, "connected", False)
    for hour in range(17, 23):
        new_site.at(1, hour)
        await absences.pulse()
    monkeypatch.setattr(Link, "connected", True)
    for day, hour in ((1, 23), (2, 0)):
        new_site.at(day, hour)
        await absences.pulse()
    assert await away(new_site) == {1}
