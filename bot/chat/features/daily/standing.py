"""What a daily's ending adds: points, the place in this server, the streak and new badges."""

from datetime import date

from babel import Locale

from bot.chat.core.reply import Reply
from bot.chat.core.words import dotted, lines, listed
from bot.chat.views.tables.honours import honour_name
from bot.language import N_, _, current, ngettext, short_date
from bot.play.base.days import ONE_DAY
from bot.play.game.game import Game
from bot.play.people.records import DailyStats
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


async def standing(reply: Reply, game: Game) -> str:
    standings = reply.services.standings
    record = await standings.daily_stats(game.player_id)
    day, points = game.day or record.today, record.points_of(game.id)
    place = await standings.place(reply.server_id, game.key, day, game.player_id) if reply.server_id else None
    # A double tap redraws the same message, which must not wipe what it has just announced.
    message = reply.interaction.message or reply.interaction
    news = await standings.news(game.player_id, record, f"{game.id} {message.id}")
    where = (_place(place, final=game.closed), _winners(place, game)) if place else ()
    streak = record.streak_on(day).current
    return lines(
        ngettext("**{count} point** for {day}", "**{count} points** for {day}", points, day=short_date(day)),
        dotted(*where, f"🔥\u00a0{streak}"),
        *_freezes(record, day),
        _("🏅 **New:** {badges}", badges=listed(map(honour_name, news))) if news else None,
    )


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
