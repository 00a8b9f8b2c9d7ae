"""Badges and monthly medals. Those still to be earned show faintly, so that a newcomer sees what there is."""

from collections.abc import Collection, Mapping
from datetime import date
from enum import StrEnum

from bot.language import _, month_name, ngettext
from bot.render.paint.canvas import Canvas, Size
from bot.render.paint.layout import WIDTH
from bot.render.paint.lettering import wrapped

_LEFT = 22
_PITCH = 131
_MOST_MEDALS = 12


class Badge(StrEnum):
    FIRST_DAILY = "first-daily"
    FIRST_WIN = "first-win"
    FIRST_THREE_STARS = "first-three-stars"
    STREAK_7 = "streak-7"
    STREAK_30 = "streak-30"
    STREAK_100 = "streak-100"


class Medal(StrEnum):
    """Each value names a colour and a drawing."""

    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


_STREAKS = {Badge.STREAK_7: 7, Badge.STREAK_30: 30, Badge.STREAK_100: 100}


def paint_badges(canvas: Canvas, top: int, earned: Collection[Badge], crowns: int) -> None:
    shelf = [
        (Badge.FIRST_DAILY in earned, "sunrise", 0, _("First daily")),
        (Badge.FIRST_WIN in earned, "scarab", 0, _("First win")),
        (Badge.FIRST_THREE_STARS in earned, "stars", 0, _("Three stars")),
        *(
            (badge in earned, "flame", days, ngettext("{count}-day streak", "{count}-day streak", days))
            for badge, days in _STREAKS.items()
        ),
        (crowns > 0, "crown", crowns, _("Weekly crowns")),
    ]
    for at, (has, sign, count, caption) in enumerate(shelf):
        x, y = _LEFT + at * _PITCH + _PITCH // 2, top + 62
        paper, ink = ("back", "gold") if has else ("idle", "faint")
        canvas.disc("gold" if has else "idle", (x, y), 56, "panel")
        canvas.disc(paper, (x, y), 50, "gold" if has else None)
        if count:
            canvas.sign(ink, sign, (x, y - 19), 50, paper)
            canvas.write("face" if has else "muted", str(count), (x, y + 36), 25, 60, paper)
        else:
            canvas.sign(ink, sign, (x, y), 70, paper)
        for row, line in enumerate(wrapped(caption, 20, _PITCH - 30)):
            canvas.write("text" if has else "muted", line, (x, top + 148 + 30 * row), 20, _PITCH - 10)


def paint_medals(canvas: Canvas, top: int, medals: Mapping[date, Medal]) -> None:
    """Paint the latest twelve, oldest first."""
    if not medals:
        for at, medal in enumerate(Medal):
            _paint_medal(canvas, (70 + at * 84, top + 66), medal, earned=False)
        lines = wrapped(_("A month's stars earn a bronze, silver or gold medal."), 23, 620)
        for row, line in enumerate(lines):
            canvas.write("muted", line, (304, top + 95 + 36 * row - 18 * len(lines)), 23, 620, align="left")
        return
    months = sorted(medals)[-_MOST_MEDALS:]
    pitch = min((WIDTH - 2 * _LEFT) // len(months), _PITCH)
    for at, month in enumerate(months):
        x = (WIDTH + (2 * at + 1 - len(months)) * pitch) // 2
        _paint_medal(canvas, (x, top + 56), medals[month], earned=True)
        canvas.write("text", month_name(month.month, "abbreviated"), (x, top + 124), 21, pitch - 8)


def _paint_medal(canvas: Canvas, centre: Size, medal: Medal, *, earned: bool) -> None:
    x, y = centre
    if earned:
        canvas.block("back", (x - 16, y - 50, x + 16, y - 28))
        canvas.disc("edge", centre, 37, "panel")
    paper = medal.value if earned else "idle"
    canvas.disc(paper, centre, 35, "edge" if earned else "panel")
    canvas.sign("edge" if earned else "faint", medal.value, (x, y - 6), 52, paper)
