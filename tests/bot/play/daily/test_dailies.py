import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.play.services import Services
from bot.storage.store import Store
from tests.support.dailies import try_of

MONDAY = datetime(2026, 1, 5, 12, tzinfo=UTC)


@pytest.fixture
async def installation(tmp_path, shared_worker):
    async with AsyncExitStack() as stack:

        async def start(name, secret=None, now=MONDAY):
            store = Store(f"sqlite:///{tmp_path}/{name}.db")
            stack.push_async_callback(store.database.close)
            services = Services(store, lambda: now, shared_worker, ZoneInfo("UTC"), secret)
            await services.open()
            return services

        yield start


async def test_the_date_and_the_source_do_not_give_the_deal_away(installation):
    installations = [
        await installation("a"),
        await installation("b"),
        await installation("c", "same"),
        await installation("d", "same"),
    ]
    decks = [(await try_of(services, 1, "pyramid", None)).deal.deck for services in installations]
    assert len(set(decks[:3])) == 3
    assert decks[2] == decks[3]
    assert (await installation("a")).keys.daily_secret == installations[0].keys.daily_secret


async def test_a_stored_daily_outlasts_a_change_of_secret(installation):
    first = await try_of((await installation("a", "old")), 1, "anubis", None)
    assert (await try_of((await installation("a", "new")), 2, "anubis", None)).deal.deck == first.deal.deck


async def test_dailies_are_prepared_a_day_ahead(installation):
    services = await installation("a")
    await services.dailies.deals.prepare(await services.days.calendar())
    tomorrow = await installation("a", now=MONDAY + timedelta(days=1))
    tomorrow.dailies.deals._worker = None
    assert (await try_of(tomorrow, 1, "anubis", None)).day == date(2026, 1, 6)


async def test_a_crowd_can_open_a_daily_that_is_not_yet_made(installation):
    services = await installation("a")
    games = await asyncio.gather(*(try_of(services, player, "pyramid", None) for player in range(1, 41)))
    assert len({game.deal.deck for game in games}) == 1


async def test_a_new_installation_makes_its_first_deals_before_anybody_asks(installation):
    services = await installation("a")
    await services.dailies.deals.prepare_the_first()
    services.dailies.deals._worker = None
    for key in ("pyramid", "anubis"):
        assert (await try_of(services, 1, key, None)).deal.difficulty == "easy"
