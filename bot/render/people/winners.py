"""The picture of the daily post: for each game, a podium with its best players' names on the steps."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render.paint.canvas import FRIEZE, Canvas, Size, inked
from bot.render.paint.layout import GROUND, WIDTH
from bot.render.paint.lettering import legible, text_mask
from bot.render.paint.png import encode_png
from bot.render.paint.scenery import scene_of
from bot.render.paint.themes import Mood, Theme
from bot.render.races.podium import METALS

_TOP, _BOTTOM = GROUND - 392, GROUND + FRIEZE + 108
_STEP, _WIDEST, _NARROWER = 74, 464, 20
_LETTERS = 29


class Stone(NamedTuple):
    place: int
    spellings: Sequence[str]
    """The first that the font can write is shown."""
    numbered: bool = True


class Stand(NamedTuple):
    game: str
    caption: str
    steps: Sequence[Stone]
    """At most four, from the top."""


def render_winners(title: str, stands: Sequence[Stand], theme: Theme, *, crowned: bool) -> bytes:
    frame = scene_of(theme, Mood.WON if crowned else Mood.CLEARED).frame()
    canvas = Canvas(frame.image)
    half = text_mask(title, 30, WIDTH - 140)[0].width // 2 + 30
    plaque = WIDTH // 2 - half, _TOP + 12, WIDTH // 2 + half, _TOP + 82
    canvas.box("gold", plaque, 20)
    canvas.box("panel", plaque, 20, "gold", inset=4)
    canvas.write("text", title, (WIDTH // 2, _TOP + 61), 30, WIDTH - 140)
    for at, stand in enumerate(stands):
        middle = WIDTH * (2 * at + 1) // (2 * len(stands))
        for row, step in enumerate(reversed(stand.steps)):
            _paint_step(canvas, middle, row, step, crowned)
        canvas.write("text", stand.game, (middle, _BOTTOM - 64), 30, _WIDEST)
        _write(canvas, "muted", stand.caption, (middle, _BOTTOM - 18), 26, _WIDEST - 20, "panel")
    return encode_png(canvas.image.crop((0, _TOP, WIDTH, _BOTTOM)), frame.palette)


def _paint_step(canvas: Canvas, middle: int, row: int, step: Stone, crowned: bool) -> None:
    metal, half, bottom = METALS[step.place], (_WIDEST - row * _NARROWER) // 2, GROUND - row * _STEP
    left, right, baseline = middle - half, middle + half, bottom - (_STEP - _LETTERS) // 2
    canvas.block("edge", (left, bottom - _STEP - 2, right, bottom))
    canvas.block(metal, (left + 4, bottom - _STEP + 2, right - 4, bottom - 2))
    if step.numbered:
        if crowned:
            canvas.sign("edge", "crown", (left + 38, bottom - _STEP // 2), 44, metal)
        else:
            canvas.disc("edge", (left + 38, bottom - _STEP // 2), 25, metal)
            canvas.write(metal, str(step.place), (left + 38, baseline), _LETTERS, 40, "edge")
        left += 56
    room = right - left - 32
    name = next(filter(None, (legible(each, _LETTERS, room) for each in step.spellings)), "")
    _write(canvas, "edge", name, ((left + right) // 2, baseline), _LETTERS, room, metal)


def _write(canvas: Canvas, ink: str, text: str, at: Size, height: int, room: int, on: str) -> None:
    """As `Canvas.write`, but uncached: the names of a thousand servers would push the cards out of memory."""
    mask, top = text_mask(text, height, room)
    canvas.paste(inked(mask, (-mask.width // 2, top), ink, on), *at)
