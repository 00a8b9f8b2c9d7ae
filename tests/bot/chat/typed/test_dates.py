from datetime import date

import pytest

from bot.chat.typed.dates import read_date
from bot.play.base.refusals import RefusalError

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
    with pytest.raises(RefusalError, match=cause):
        read_date(text, TODAY)
