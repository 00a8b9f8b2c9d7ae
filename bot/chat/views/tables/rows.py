"""A row of a leaderboard. Its name is cut short so that it fits a phone on one line."""

from bot.chat.core.words import one_line, plain
from bot.chat.views.fitting import short_lines
from bot.language import _, ngettext, number
from bot.play.people.standings import Standing
from bot.storage.daily.records import Total

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_FEWEST_LETTERS = 2


def standing_line(
    standing: Standing, *, one_day: bool, own: bool = False, moves: bool = False, label: str = ""
) -> str:
    """With `moves`, a win shows how many it took. A `label` stands in for the name, and is never cut."""
    total = standing.total
    place = place_mark(standing.place)
    detail = _of_a_day(total, moves) if one_day else f"⭐{number(total.stars)} · {points_of(total.points)}"
    # Discord draws a box round a place's number. The "x" allows for the width of that box.
    beside = f"{place} {detail} " + ("" if standing.place in _MEDALS else "x")
    if not own:
        name = f"**{label or fitted(total.name, beside)}**"
    elif _fits(total.name, beside + _("{name} (you)", name="")):
        name = _("{name} (you)", name="**" + plain(total.name) + "**")
    else:
        name = _("**You**")
    # Non-breaking spaces keep the numbers together if a narrower screen wraps the row.
    return f"{place} {name} " + detail.replace(" ", "\u00a0")


def place_mark(place: int, *, medal: bool = True) -> str:
    return _MEDALS[place] if medal and place in _MEDALS else f"`{place}`"


def points_of(points: int) -> str:
    return ngettext("{points} pt", "{points} pts", points, points=number(points)).replace(" ", "\u00a0")


def stars_of(stars: int) -> str:
    return "⭐" * stars + "☆" * (3 - stars)


def fitted(name: str, beside: str) -> str:
    """Write as much of a name, as plain text, as shares a line with `beside`."""
    name = one_line(name)
    if len(name) <= _FEWEST_LETTERS or _fits(name, beside):
        return plain(name)
    while len(name) > _FEWEST_LETTERS and not _fits(name + "…", beside):
        name = name[:-1]
    return plain(name.rstrip(" \u200d")) + "…"


def _of_a_day(total: Total, moves: bool) -> str:
    stars, points = "⭐" * total.stars, points_of(total.points)
    if total.won and moves:
        # Translators: in a narrow table, such as "82 in 38": 82 points, in 38 moves.
        return f"{stars} " + _("{points} in {moves}", points=total.points, moves=total.moves)
    if stars:
        return f"{stars} {points}"
    # Translators: in a narrow table. It means: this many cards left in the pyramid.
    return f"· {points} · " + ngettext("{count} left", "{count} left", total.score)


def _fits(name: str, beside: str) -> bool:
    # Widths are estimated for plain Latin letters. Bold and other alphabets are wider, so dots are added.
    wider = "." * ((len(name) + 2 * sum("\u0370" <= letter < "\u2000" for letter in name)) // 6)
    # The estimate skips these signs as markup, but in a name they show, so each counts as an "x".
    probe = name.translate(str.maketrans("*`\\<", "xxxx")) + wider
    return len(short_lines([beside.replace("\u00a0", " ") + " " + probe])) == 1
