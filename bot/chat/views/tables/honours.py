"""The names of badges, medals and crowns."""

from bot.language import N_, _, month_name, ngettext, short_date
from bot.play.people.records import STREAK_BADGES, Honour

_BADGES = {
    "first-daily": N_("First daily"),
    "first-win": N_("First win"),
    "first-three-stars": N_("Three stars"),
}
_MEDALS = {
    "bronze": N_("Bronze medal ({month})"),
    "silver": N_("Silver medal ({month})"),
    "gold": N_("Gold medal ({month})"),
}


def honour_name(honour: Honour) -> str:
    if days := STREAK_BADGES.get(honour.name):
        return ngettext("{count}-day streak", "{count}-day streak", days)
    if honour.since is None:
        return _(_BADGES[honour.name])
    if honour.name in _MEDALS:
        return _(_MEDALS[honour.name], month=month_name(honour.since.month))
    return _("Champion of the week of {day}", day=short_date(honour.since))
