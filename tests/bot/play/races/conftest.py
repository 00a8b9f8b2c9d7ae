from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.play.services import Services


class Clock:
    def __init__(self):
        self.now = datetime(2026, 1, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def pass_(self, **duration):
        self.now += timedelta(**duration)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(store, clock, shared_worker):
    """On each kind of database in turn. No job runs unless the test runs it."""
    services = Services(store, clock, shared_worker, ZoneInfo("UTC"), "a secret")
    await services.open()
    yield services
    await services.background.finished()


@pytest.fixture
def races(services):
    return services.races
