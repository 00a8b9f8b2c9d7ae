"""How the daily post reads. It names no card and no move, so it spoils nothing."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from babel.lists import format_list

from bot.chat.core.screen import Button, Part, Screen, button
from bot.chat.core.words import dotted, lines, listed, plain
from bot.chat.features.daily.looking_back import Back
from bot.chat.views.choices.games import play_buttons
from bot.chat.views.fitting import BLANK
from bot.chat.views.tables.rows import points_of, standing_line
from bot.language import _, current, ngettext, short_date
from bot.language.names import game_name
from bot.play.base.days import ONE_DAY
from bot.play.daily.bulletins import Bulletin, Recap
from bot.play.daily.deals import DAILY_KEYS
from bot.play.people.standings import Standing
from bot.storage.daily.records import Crown

# Characters for one list of names. A post can hold 14 lists, and Discord takes 4,000 characters.
_ROOM_FOR_NAMES = 150
_BIG_TIE = 3
_GAP = f"-# {BLANK}"


def post_screen(bulletin: Bulletin) -> Screen:
    heading = "### " + _("The dailies of {day}", day=short_date(bulletin.day))
    today = [_finished(key, ranking) for key, ranking in bulletin.finished.items()]
    invitation = None if today else _("Fresh cards, the same for everyone. Who goes first?")
    parts: list[Part] = [lines(heading, invitation), *today, play_buttons(), _crowning(bulletin)]
    if bulletin.recaps:
        parts += [_recap(key, recap) for key, recap in bulletin.recaps.items()]
        streak = ngettext("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", bulletin.streak)
        parts += [f"-# {streak}", _looking_back(bulletin.day - ONE_DAY, list(bulletin.recaps.values()))]
    elif bulletin.recaps is not None and not today:
        parts.append("-# " + _("Nobody played here yesterday."))
    return Screen(parts)


def _finished(key: str, ranking: list[Standing]) -> str:
    count = ngettext("{count} has played", "{count} have played", len(ranking))
    rows = [dotted(f"**{game_name(key)}**", count)]
    for stars in (3, 2, 1, 0):
        if players := [standing for standing in ranking if standing.total.stars == stars]:
            rows.append(f"{'⭐' * stars or '☆'} {_names(players)}")
    return lines(*rows)


def _crowning(bulletin: Bulletin) -> str | None:
    rows = [
        dotted(f"**{game_name(key)}**", _names(tied), points_of(tied[0].points))
        for key in DAILY_KEYS
        if (tied := [crown for crown in bulletin.champions if crown.key == key])
    ]
    heading = _("👑 Last week's champions")
    new_week = "-# " + _("A new week: your best five days count.") if bulletin.day.weekday() == 0 else None
    return lines(_GAP, f"### {heading}", *rows, new_week) if rows else None


def _recap(key: str, recap: Recap) -> str:
    ranking = recap.ranking
    rows = [_GAP, _("**Yesterday's {game}**", game=game_name(key))]
    places = {(row.total.points, row.place) for row in ranking}
    for place, sharing in groupby((row for row in ranking if row.place <= 3), lambda row: row.place):
        tied = list(sharing)
        # Moves are shown where they decide a place.
        moves = any(points == tied[0].total.points and other != place for points, other in places)
        if len(tied) < _BIG_TIE:
            rows += [standing_line(standing, one_day=True, moves=moves) for standing in tied]
        else:
            tie = ngettext("{count}-way tie", "{count}-way tie", len(tied))
            rows.append(standing_line(tied[0], one_day=True, moves=moves, label=tie))
            rows.append(f"-# {_names(tied)}")
    return lines(*rows, " ".join([_outcome(ranking), *_story(recap)]))


def _outcome(ranking: list[Standing]) -> str:
    players, won = len(ranking), sum(standing.total.won for standing in ranking)
    if players == 1:
        return (
            _("One player, one win. Who will take them on?") if won else _("One brave try, and the deal won.")
        )
    if won == players:
        return _("Both players won.") if won == 2 else ngettext("All {count} won.", "All {count} won.", won)
    if not won:
        return ngettext("{count} tried, and nobody won.", "{count} tried, and nobody won.", players)
    return ngettext("{count} of {players} won.", "{count} of {players} won.", won, players=players)


def _story(recap: Recap) -> list[str]:
    if not (stumble := recap.stumble):
        return []
    fell, move, players = stumble.fell, stumble.move, len(recap.ranking)
    if stumble.judged:
        told = ngettext(
            "{count} of {players} went wrong at the same choice, move {move}.",
            "{count} of {players} went wrong at the same choice, move {move}.",
            fell,
            players=players,
            move=move,
        )
    else:
        told = ngettext(
            "{count} left the winning way at the same choice, move {move}.",
            "{count} left the winning way at the same choice, move {move}.",
            fell,
            move=move,
        )
    passed = [standing for standing in recap.ranking if standing.total.player_id in stumble.passed]
    # If those who chose well are exactly the players tied for first, the recap has just listed their names.
    if not passed or (len(passed) >= _BIG_TIE and passed == [row for row in recap.ranking if row.place == 1]):
        return [told]
    return [
        told,
        ngettext("{names} found the way.", "{names} found the way.", len(passed), names=_names(passed, 3)),
    ]


def _looking_back(day: date, recaps: list[Recap]) -> list[Button]:
    review = button(_("My review"), Back.REVIEW, day)
    won = [recap for recap in recaps if recap.ranking[0].total.won]
    if not won:
        return [review, button(_("Watch the solution"), Back.WINNER, day)]
    split = (
        [button(_("Where we split"), Back.SPLIT, day)] if any(len(recap.ranking) > 1 for recap in won) else []
    )
    return [review, button(_("Watch the winner"), Back.WINNER, day), *split]


def _names(standings: Sequence[Standing | Crown], most: int = 12) -> str:
    names: list[str] = []
    # If only one name would be left over, show it: it takes no more room than "and 1 more".
    for standing in standings[: most + (len(standings) == most + 1)]:
        if len(listed([*names, name := plain(standing.name)])) > _ROOM_FOR_NAMES and names:
            break
        names.append(name)
    if more := len(standings) - len(names):
        return ngettext("{names} and {count} more", "{names} and {count} more", more, names=listed(names))
    return format_list(names, locale=current())
