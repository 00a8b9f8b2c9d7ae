"""A player's last three months as a grid of days, one column a week."""

from collections.abc import Mapping
from datetime import date, timedelta

from bot.language import _, month_name, weekday_name
from bot.render.canvas import FRIEZE, Canvas
from bot.render.layout import WIDTH
from bot.render.themes import DEFAULT_THEME, THEMES

_WEEKS = 13

_HEIGHT = 680
_CELL = 66
_LEFT, _TOP = 80, 88
_LEGEND = _TOP + 7 * _CELL + 26


def render_calendar(days: Mapping[date, bool], today: date, theme: str = DEFAULT_THEME) -> bytes:
    """Return a PNG of the weeks up to `today`. `days` holds the days played: True if won."""
    canvas = Canvas.new((WIDTH, _HEIGHT), "panel")
    canvas.frieze(0)
    canvas.frieze(_HEIGHT - FRIEZE)
    for row in range(7):
        canvas.write(
            "muted", weekday_name(row, "narrow"), (_LEFT // 2 + 4, _TOP + row * _CELL + 46), 26, _CELL
        )

    first = today - timedelta(days=today.weekday(), weeks=_WEEKS - 1)
    for number in range((today - first).days + 1):
        day = first + timedelta(days=number)
        left, top = _LEFT + number // 7 * _CELL, _TOP + number % 7 * _CELL
        _paint_day(canvas, left, top, days.get(day), day == today)
        # The first month is named only if the next name leaves it room.
        if day.day == 1 or (day == first and (day + timedelta(days=13)).month == day.month):
            name, room = month_name(day.month, "abbreviated"), min(2 * _CELL, WIDTH - left) - 10
            canvas.write("text", name, (left + 4, _TOP - 16), 28, room, align="left")

    for at, (word, won) in enumerate(((_("Won"), True), (_("Played"), False), (_("Today"), None))):
        left = _LEFT + (0, 4, 9)[at] * _CELL
        _paint_day(canvas, left, _LEGEND, won, won is None)
        canvas.write("text", word, (left + _CELL + 14, _LEGEND + 47), 28, 176, align="left")
    return canvas.png(THEMES[theme])


def _paint_day(canvas: Canvas, left: int, top: int, won: bool | None, is_today: bool) -> None:
    """A pyramid on gold if won, a dot on blue if only played, else empty."""
    edges, middle = (left, top, left + _CELL, top + _CELL), (left + _CELL // 2, top + _CELL // 2)
    if is_today:
        canvas.box("text", edges, 14, "panel")
        canvas.box("panel", edges, 14, "text", inset=6)
    canvas.box({True: "gold", False: "back", None: "idle"}[won], edges, 14, "panel", 9 if is_today else 4)
    if won:
        canvas.sign("edge", "pyramid", middle, 38, "gold")
    elif won is not None:
        canvas.disc("face", middle, 10, "back")
