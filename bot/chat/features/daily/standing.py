"""What a daily's ending adds: points, the place in this server, the streak and new badges."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from babel import Locale

from bot.chat.core.words import dotted, listed
from bot.chat.views.tables.honours import honour_name
from bot.language import N_, _, current, ngettext, short_date
from bot.play.base.days import ONE_DAY
from bot.play.game.game import Game
from bot.play.people.records import DailyStats, Honour
from bot.play.people.standings import DayPlace

_ORDINALS = {
    # Translators: a place in a table, in the ordinal form that CLDR calls "one" (English: 1st, 21st).
    "one": N_("{place}st"),
    # Translators: CLDR's ordinal form "two". Without one in your language, repeat the form "other".
    "two": N_("{place}nd"),
    # Translators: CLDR's ordinal form "few". Without one in your language, repeat the form "other".
    "few": N_("{place}rd"),
    # Translators: CLDR's ordinal form "other" (English: 4th).
    "other": N_("{place}th"),
}


class DailyEnding(NamedTuple):
    day: date
    record: DailyStats
    place: DayPlace | None
    news: Sequence[Honour] = ()


def place_line(game: Game, ending: DailyEnding) -> str:
    where = (_place(ending.place, final=game.closed), _winners(ending.place, game)) if ending.place else ()
    return dotted(*where, f"🔥\u00a0{ending.record.streak_on(ending.day).current}")


def earnings(game: Game, ending: DailyEnding) -> list[str | None]:
    points, day = ending.record.points_of(game.id), short_date(ending.day)
    return [
        ngettext("**{count} point** for {day}", "**{count} points** for {day}", points, day=day),
        *_freezes(ending.record, ending.day),
        _("🏅 **New:** {badges}", badges=listed(map(honour_name, ending.news))) if ending.news else None,
    ]


def _place(place: DayPlace, *, final: bool) -> str:
    form = Locale.parse(current()).ordinal_form(place.place)
    facts = {"place": _(_ORDINALS.get(form, _ORDINALS["other"]), place=place.place), "players": place.players}
    if final:
        return _("{place} of {players}", **facts)
    return _("First to finish here") if place.players == 1 else _("{place} of {players} so far", **facts)


def _winners(place: DayPlace, game: Game) -> str | None:
    if place.players == 1:
        return None
    if not place.winners:
        return _("nobody won") if game.closed else _("no win yet")
    if game.closed:
        return ngettext("{count} won", "{count} won", place.winners)
    return ngettext("{count} has won", "{count} have won", place.winners)


def _freezes(record: DailyStats, day: date) -> list[str]:
    """Tell of the freezes spent since the last day played, and of one earned by this day."""
    before, after = record.streak_on(day - ONE_DAY), record.streak_on(day)
    last_played = max((played for played in record.days if played < day), default=day)
    spent = sum(frozen > last_played for frozen in after.frozen)
    told = []
    if spent and after.current > 1:
        told.append(
            ngettext("❄️ {count} freeze kept your streak.", "❄️ {count} freezes kept your streak.", spent)
        )
    if after.freezes > before.freezes - (day - ONE_DAY in after.frozen):
        told.append(_("❄️ You earned a streak freeze. It covers a missed day."))
    return told
