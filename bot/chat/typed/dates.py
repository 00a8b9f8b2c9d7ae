"""Dates as people type them, and as the bot prints them."""

import contextlib
import re
from datetime import UTC, date, datetime, timedelta

from bot.chat.core.refusals import WordedError
from bot.language import _, either, weekday_name
from rules.cards import tidy

_FORMATS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")
_DAYS_AWAY = {"today": 0, "yesterday": -1, "tomorrow": 1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLER = {"the", "of", "on", "last", "week"}


def read_date(text: str, today: date) -> date:
    """Return the one date that `text` can mean, or refuse with the cause."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", tidy(text))
    # A suggestion or a deal code spells the date out first, whatever words go with it.
    spelled_out = re.search(r"\b\d{4}-\d\d-\d\d\b", text)
    typed = re.findall(r"[^\W\d_]+|\d+", spelled_out[0] if spelled_out else text)
    weekdays = {word: day for word in typed for day, name in enumerate(_WEEKDAYS) if _names(word, name)}
    words = " ".join(word for word in typed if word not in weekdays and word not in _FILLER)
    if words in _DAYS_AWAY:
        readings = [today + timedelta(days=_DAYS_AWAY[words])]
    elif words:
        readings = _readings(words, today)
    else:
        readings = [today - timedelta(days=back) for back in range(7, -1 + ("last" in typed), -1) if weekdays]
    if not readings:
        raise WordedError(
            _('I cannot read that as a date. Try "yesterday", or a date such as {day}.', day=today)
        )
    fitting = [day for day in readings if not weekdays or day.weekday() in weekdays.values()]
    if not fitting:
        day = readings[0]
        raise WordedError(
            _(
                "{day} falls on {weekday}. Type just the date or the weekday.",
                day=day,
                weekday=weekday_name(day.weekday()),
            )
        )
    if len(fitting) > 1:
        raise WordedError(_("That could be {days}. Type the one you mean that way.", days=either(fitting)))
    return fitting[0]


def _names(word: str, weekday: str) -> bool:
    return len(word) >= 3 and weekday.startswith(word)


def _readings(words: str, today: date) -> list[date]:
    words = re.sub(r"\bsept\b", "sep", words)
    # Without a year, the nearer of this year's and last year's is meant.
    years = {_nearest(words, form, today) for form in _FORMATS[1:]}
    words = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", words)
    return sorted(filter(None, {_parse(words, form) for form in _FORMATS} | years))


def _nearest(words: str, form: str, today: date) -> date | None:
    found = filter(None, (_parse(f"{words} {year}", form) for year in (today.year, today.year - 1)))
    return min(found, key=lambda day: abs(day - today), default=None)


def _parse(words: str, form: str) -> date | None:
    with contextlib.suppress(ValueError):
        return datetime.strptime(words, form).replace(tzinfo=UTC).date()
    return None
