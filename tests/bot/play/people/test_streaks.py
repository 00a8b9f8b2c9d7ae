from datetime import date, timedelta

import pytest

from bot.play.people.records import DailyStats
from bot.play.people.streaks import run_ending, streak
from bot.storage.daily.records import PlayedDaily

FIRST = date(2026, 1, 1)


def days_of(story, signs):
    return {FIRST + timedelta(days=number) for number, sign in enumerate(story) if sign in signs}


# A day each, up to today: x played, . missed, * missed and frozen, a bot away, X played with the bot away.
@pytest.mark.parametrize(
    ("story", "current", "best", "freezes"),
    [
        (".", 0, 0, 0),
        ("xx.", 2, 2, 0),
        ("xx..", 0, 2, 0),
        ("xxx.xx", 2, 3, 0),
        ("xxxxxx.x", 1, 6, 1),
        ("xxxxxxx.", 7, 7, 1),
        ("xxxxxxx*x", 8, 8, 0),
        ("xxxxxxx*.x", 1, 7, 0),
        ("x" * 28, 28, 28, 2),
        ("x" * 28 + "**.x", 1, 28, 0),
        ("xxaaax", 3, 3, 0),
        ("xXx", 3, 3, 0),
        ("xxxxxxxaax", 8, 8, 1),
        ("xxa.x", 1, 2, 0),
    ],
)
def test_streaks_and_freezes(story, current, best, freezes):
    found = streak(days_of(story, "xX"), FIRST + timedelta(days=len(story) - 1), days_of(story, "aX"))
    assert (found.current, found.best, found.freezes) == (current, best, freezes)
    assert found.frozen == days_of(story, "*")


def test_a_servers_streak_outlasts_an_outage_but_not_a_quiet_day():
    story = "xx.xaaxx"
    assert run_ending(days_of(story, "x"), date(2026, 1, 8), days_of(story, "a")) == 3


def record_of(*stars):
    tries = [
        PlayedDaily(FIRST + timedelta(days=number), "pyramid", True, count > 1, 0, count, "")
        for number, count in enumerate(stars)
    ]
    return DailyStats(tries[-1].day, tries, frozenset(played.day for played in tries), frozenset())


@pytest.mark.parametrize(
    ("stars", "medal"), [([1] * 9, None), ([1] * 10, "bronze"), ([3] * 10, "silver"), ([3] * 20, "gold")]
)
def test_a_months_stars_earn_its_medal(stars, medal):
    assert record_of(*stars).medals.get(FIRST) == medal


def test_stars_do_not_carry_into_the_next_month():
    assert record_of(*[0] * 28, *[3] * 6).medals == {}


def test_badges_for_firsts_and_streaks():
    assert record_of(1).badges == ["first-daily"]
    assert record_of(*[2] * 29).badges == ["first-daily", "first-win", "streak-7"]
    assert record_of(*[3] * 100).badges[2:] == ["first-three-stars", "streak-7", "streak-30", "streak-100"]


def test_two_losses_with_a_star_each_are_a_day_of_one_star_and_both_count_for_the_medal():
    tries = [PlayedDaily(FIRST, key, True, False, 0, 1, "") for key in ("pyramid", "anubis")]
    record = DailyStats(FIRST, tries, frozenset({FIRST}), frozenset())
    assert (record.stars[FIRST], record.month_stars[FIRST]) == (1, 2)
