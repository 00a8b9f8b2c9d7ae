"""A row of a leaderboard, which must fit a phone on one line."""

import unicodedata

from bot.chat.core.words import one_line, plain
from bot.language import _, ngettext, number
from bot.play.people.standings import Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# In letters of average width.
_ROW_WIDTH = 34
_LEAST_NAME = 6


def standing_line(standing: Standing, *, one_day: bool, own: bool = False) -> str:
    total = standing.total
    if not one_day:
        stars = f"· ⭐{number(total.stars)}"
    elif total.won:
        # Translators: after a winner's stars in a narrow table. It means: won in this many moves.
        stars = "⭐" * total.stars + " " + _("in {moves}", moves=total.moves)
    else:
        # Translators: in a narrow table. It means: this many cards left in the pyramid.
        stars = "⭐" * total.stars or "· " + ngettext("{count} left", "{count} left", total.score)
    place = _MEDALS.get(standing.place, f"`{standing.place}`")
    # The numbers stay whole if a narrow screen wraps the row after all.
    detail = f"· {points_of(total.points)} {stars}".replace(" ", "\u00a0")
    you = _("{name} (you)", name="") if own else ""
    name = f"**{fitted(total.name, _ROW_WIDTH - _width(place.strip('`') + detail + you))}**"
    return f"{place} {_('{name} (you)', name=name) if own else name} {detail}"


def points_of(points: int) -> str:
    return ngettext("{points} pt", "{points} pts", points, points=number(points)).replace(" ", "\u00a0")


def fitted(name: str, room: float) -> str:
    """Write a name as plain text, cut short if it is wider than `room` letters."""
    name, room = one_line(name), max(room, _LEAST_NAME)
    if _width(name) <= room:
        return plain(name)
    while _width(name) > room - 1.5:
        name = name[:-1]
    return plain(name.rstrip(" \u200d")) + "…"


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.category(letter) == "So":
        return 2.6
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%ЖШЩЮМФжшщюмф":
        return 1.9
    if letter in " \u00a0·.,'()ijlIftr":
        return 0.6
    return 1.3 if letter.isupper() else 1
