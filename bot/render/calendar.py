"""A player's last three months as a grid of days, one column a week."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache

from PIL import Image

from bot.render.canvas import Canvas
from bot.render.layout import WIDTH
from bot.render.palette import mix, sprite_palette
from bot.render.paths import circle
from bot.render.png import encode_png
from bot.render.scenery import frieze
from bot.render.themes import DEFAULT_THEME, THEMES, Theme

_WEEKS = 13

_HEIGHT = 680
_CELL = 66
_LEFT, _TOP = 80, 88
_LEGEND = _TOP + 7 * _CELL + 26
# Not strftime, whose names follow the host's locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def render_calendar(days: Mapping[date, bool], today: date, theme: str = DEFAULT_THEME) -> bytes:
    """Return a PNG of the weeks up to `today`. `days` holds the days played: True if won."""
    look = THEMES[theme]
    canvas = Canvas((WIDTH, _HEIGHT), look.colours, "panel")
    frieze(canvas, 0)
    frieze(canvas, _HEIGHT - 16)
    for row, initial in enumerate("MTWTFSS"):
        canvas.text("muted", initial, (_LEFT / 2 + 4, _TOP + row * _CELL + 46), 26)

    first = today - timedelta(days=today.weekday(), weeks=_WEEKS - 1)
    for number in range((today - first).days + 1):
        day = first + timedelta(days=number)
        left, top = _LEFT + number // 7 * _CELL, _TOP + number % 7 * _CELL
        canvas.image.paste(_cell(look, days.get(day), day == today), (left, top))
        # The first month is named only if the next name leaves it room.
        if day.day == 1 or (day == first and (day + timedelta(days=13)).month == day.month):
            canvas.text("text", _MONTHS[day.month - 1], (left + 4, _TOP - 16), 28, align="left")

    for at, (word, won) in enumerate((("Won", True), ("Played", False), ("Today", None))):
        left = _LEFT + (0, 4, 9)[at] * _CELL
        canvas.image.paste(_cell(look, won, won is None), (left, _LEGEND))
        canvas.text("text", word, (left + _CELL + 14, _LEGEND + 47), 28, align="left")

    return encode_png(sprite_palette(look).match(canvas.image))


@lru_cache(maxsize=18)
def _cell(theme: Theme, won: bool | None, is_today: bool) -> Image.Image:
    """Return a day: a pyramid on gold if won, a dot on blue if only played, else empty."""
    colours = theme.colours
    canvas = Canvas(
        (_CELL, _CELL), {**colours, "idle": mix(colours["panel"], colours["muted"], 1 / 5)}, "panel"
    )
    box, middle = (0, 0, _CELL, _CELL), _CELL / 2
    if is_today:
        canvas.box("text", box, 14)
        canvas.box("panel", box, 14, inset=6)
    canvas.box({True: "gold", False: "back", None: "idle"}[won], box, 14, inset=9 if is_today else 4)
    if won:
        canvas.sign("pyramid", (middle, middle), 38, "edge")
    elif won is not None:
        canvas.fill("face", circle(middle, middle, 10))
    return canvas.image
