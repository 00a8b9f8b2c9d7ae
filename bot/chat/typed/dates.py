"""Dates as people type them."""

import contextlib
import re
from datetime import UTC, date, datetime, timedelta

from bot.play.base.refusals import RefusalError
from rules.cards import tidy

_FORMATS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")
_DAYS_AWAY = {"today": 0, "yesterday": -1, "tomorrow": 1}


def read_date(text: str, today: date) -> date:
    """Return the one date that `text` can mean, or refuse with the cause."""
    words = " ".join(re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", tidy(text))))
    if words in _DAYS_AWAY:
        return today + timedelta(days=_DAYS_AWAY[words])
    for back in range(7):
        day = today - timedelta(days=back)
        if words in (f"{day:%A}".lower(), f"{day:%a}".lower()):
            return day
    # Without a year, the nearer of this year's and last year's is meant.
    years = {_nearest(words, form, today) for form in _FORMATS[1:]}
    words = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", words)
    readings = sorted(filter(None, {_parse(words, form) for form in _FORMATS} | years))
    if not readings:
        raise RefusalError(f'I cannot read that as a date. Try "yesterday", or a date such as {today}.')
    if len(readings) > 1:
        raise RefusalError(f"That could be {readings[0]} or {readings[1]}. Type the one you mean that way.")
    return readings[0]


def _nearest(words: str, form: str, today: date) -> date | None:
    found = filter(None, (_parse(f"{words} {year}", form) for year in (today.year, today.year - 1)))
    return min(found, key=lambda day: abs(day - today), default=None)


def _parse(words: str, form: str) -> date | None:
    with contextlib.suppress(ValueError):
        return datetime.strptime(words, form).replace(tzinfo=UTC).date()
    return None
