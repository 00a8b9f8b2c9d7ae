from datetime import UTC, datetime, timedelta

import pytest

from bot.play.base.clock import Clock

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
SECOND = timedelta(seconds=1)


@pytest.fixture
def host(monkeypatch):
    host = {"clock": NOON + timedelta(hours=14), "seconds": 500}
    monkeypatch.setattr("bot.play.base.clock.running_seconds", lambda: host["seconds"])
    return host


@pytest.fixture
def clock(host):
    clock = Clock(lambda: host["clock"])
    assert (clock(), clock.vouched_for) == (host["clock"], False)
    assert clock.hear(NOON)
    return clock


def test_it_keeps_discords_time_whatever_the_hosts_clock_does(clock, host):
    for host["clock"] in (NOON + timedelta(days=365), NOON - timedelta(days=365)):
        host["seconds"] += 30
    assert (clock(), clock.vouched_for) == (NOON + 60 * SECOND, True)


def test_a_tap_that_arrives_late_does_not_set_it_back(clock, host):
    assert not clock.hear(NOON - 40 * SECOND)
    host["seconds"] += 1
    assert clock() == NOON + SECOND


def test_it_jumps_when_the_host_has_slept(clock):
    assert clock.hear(NOON + timedelta(hours=8), 2)
    assert clock() == NOON + timedelta(hours=8)


def test_a_host_that_counts_too_fast_is_corrected_by_standing_still(clock, host):
    host["seconds"] += 1010
    assert clock() == NOON + 1010 * SECOND
    clock.hear(NOON + 1000 * SECOND, 2)
    assert clock() == NOON + 1010 * SECOND
    host["seconds"] += 20
    assert clock() == NOON + 1022 * SECOND
