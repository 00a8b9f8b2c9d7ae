"""A row of a leaderboard."""

from bot.chat.core.words import dotted, plain
from bot.language import _, ngettext
from bot.play.people.standings import Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standing_line(standing: Standing, *, one_day: bool, own: bool = False) -> str:
    total = standing.total
    points = ngettext("{count} pt", "{count} pts", total.points)
    if not one_day:
        detail = dotted(points, _("{won}/{played} won", won=total.won, played=total.played))
    elif total.won:
        detail = dotted(_("won in {moves}", moves=total.moves), points)
    else:
        detail = dotted(_("score {score}, {cards} left", score=total.score, cards=total.cards_left), points)
    place, name = _MEDALS.get(standing.place, f"`{standing.place}`"), f"**{plain(total.name)}**"
    return dotted(f"{place} {_('{name} (you)', name=name) if own else name}", detail)
