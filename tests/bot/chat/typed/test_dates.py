from datetime import date, timedelta

import pytest

from bot.chat.core.refusals import WordedError
from bot.chat.typed.dates import read_date
from bot.language import long_date, short_date

TODAY = date(2026, 1, 1)


@pytest.mark.parametrize(
    "text",
    [
        *("yesterday", " Yesterday ", "wednesday", "2025-12-31", "2025/12/31", "20251231", "2025–12–31"),
        *("31.12.2025", "12/31/2025", "31 Dec", "December 31st, 2025", "31/12"),
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert read_date(text, TODAY) == date(2025, 12, 31)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2025", "2025-03-04 or 2025-04-03"),
        ("2025-02-30", "cannot read"),
        ("soon", "cannot read"),
        ("", "cannot read"),
    ],
)
def test_an_unclear_date_names_the_cause(text, cause):
    with pytest.raises(WordedError, match=cause):
        read_date(text, TODAY)


@pytest.mark.parametrize("back", [1, 7, 20, 100])
def test_a_date_is_read_as_the_bot_prints_it(back):
    day = TODAY - timedelta(days=back)
    for text in (short_date(day), long_date(day), f"{day}, {long_date(day)} (yesterday)", f"PYR-{day}"):
        assert read_date(text, TODAY) == day


def test_todays_weekday_could_be_two_days():
    with pytest.raises(WordedError, match="2025-12-25 or 2026-01-01"):
        read_date("thursday", TODAY)
    assert read_date("last Thursday", TODAY) == date(2025, 12, 25)


def test_a_weekday_settles_an_ambiguous_date_or_contradicts_it():
    assert read_date("Tue 03/04/2025", TODAY) == date(2025, 3, 4)
    with pytest.raises(WordedError, match="2025-12-25 falls on Thursday"):
        read_date("Fri 25 Dec", TODAY)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *((text, "2026-01-05") for text in ("05.01.2026", "1/5/2026", "05.01.26", "5 Jan 26", "Jan 5 '26")),
        *((text, "2026-01-13") for text in ("13.01.26", "1/13/26", "Tue 13.1.26")),
        ("1 May", "2025-05-01"),
        ("01.13.26", "2026-01-13"),
        ("15 Jan", "2026-01-15"),
        ("05.06.2026", "2026-05-06"),
    ],
)
def test_a_day_that_has_come_is_preferred_and_a_year_may_have_two_digits(text, day):
    assert str(read_date(text, date(2026, 1, 14))) == day


def test_two_days_that_have_come_are_both_offered():
    with pytest.raises(WordedError, match="2025-03-04 or 2025-04-03"):
        read_date("3.4.25", TODAY)


@pytest.mark.parametrize("text", ["26-01-13", "26-1-13", "13-01-26", "01-13-26", "Tue 26–01–13"])
def test_between_dashes_a_year_of_two_digits_may_stand_at_either_end(text):
    assert read_date(text, date(2026, 1, 14)) == date(2026, 1, 13)


def test_two_possible_years_are_both_offered_but_only_between_dashes():
    with pytest.raises(WordedError, match="2025-01-26 or 2026-01-25"):
        read_date("26-01-25", date(2026, 2, 1))
    assert read_date("25.01.26", date(2026, 2, 1)) == date(2026, 1, 25)
