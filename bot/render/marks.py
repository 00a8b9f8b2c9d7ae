"""Marks on cards: a solid ring and an arrow for a highlight, a broken ring and a cross for a mistake."""

from collections.abc import Iterable

from PIL import Image

from bot.render.cache import cached
from bot.render.canvas import Canvas
from bot.render.cards import RADIUS, Size
from bot.render.layout import STOCK, Layout
from bot.render.paths import circle, rounded_box
from bot.render.scenery import Scene
from bot.render.sprites import Overlay
from bot.render.themes import Theme
from rules.moves import Move, Place

Marked = Iterable[Move | Place]

_REACH = 8
_BADGE = 52
_SIGNS = {"hint": "arrow", "mistake": "cross"}


def blend_marks(
    frame: Image.Image, scene: Scene, layout: Layout, highlights: Marked, mistakes: Marked
) -> None:
    marked: dict[Place, list[str]] = {}
    for kind, items in (("hint", highlights), ("mistake", mistakes)):
        for place in _places(items):
            marked.setdefault(place, []).append(kind)

    for place, kinds in marked.items():
        left, top, width, height = layout.box(place)
        ring = _ring(scene.theme, (width, height), tuple(kinds))
        ring.blend(frame, scene.palette, left - _REACH, top - _REACH)
    # Badges come last, so that no neighbour's ring crosses one.
    for place, kinds in marked.items():
        left, top, width, height = layout.box(place)
        for at, kind in enumerate(kinds):
            shift = (2 * at - len(kinds)) * _BADGE // 2
            # A pile has its label below it, so there the badge points in from the side.
            beside = place.zone != "p"
            x, y = (10 - _BADGE, height // 2 + shift) if beside else (width // 2 + shift, height - 8)
            _badge(scene.theme, kind, beside).blend(frame, scene.palette, left + x, top + y)


def _places(items: Marked) -> list[Place]:
    groups = ((item.places or (STOCK,)) if isinstance(item, Move) else (item,) for item in items)
    return sorted({place for group in groups for place in group})


@cached
def _ring(theme: Theme, size: Size, kinds: tuple[str, ...]) -> Overlay:
    width, height = size
    canvas = Canvas((width + 2 * _REACH, height + 2 * _REACH), theme.colours)
    origin = _REACH, _REACH
    outline = rounded_box(1, 1, width - 1, height - 1, RADIUS)
    canvas.fill("edge", f"W14 {outline}", origin)
    if "hint" in kinds:
        canvas.fill("hint", f"W10 {outline}", origin)
    if "mistake" in kinds:
        dashes = "W10 "
        for start in (0.11, 0.43, 0.75):
            for y in (1, height - 1):
                dashes += f"M{width * start} {y} L{width * (start + 0.14)} {y} "
        for start in (0.11, 0.335, 0.565, 0.79):
            for x in (1, width - 1):
                dashes += f"M{x} {height * start} L{x} {height * (start + 0.1)} "
        canvas.fill("mistake", dashes, origin)
    return Overlay(canvas.image)


@cached
def _badge(theme: Theme, kind: str, beside: bool) -> Overlay:
    canvas = Canvas((_BADGE, _BADGE), theme.colours)
    middle = _BADGE / 2
    if kind == "hint":
        canvas.fill("edge", circle(middle, middle, middle - 1))
        canvas.fill(kind, circle(middle, middle, middle - 3.5))
    else:
        canvas.box("edge", (0, 0, _BADGE, _BADGE), 8, inset=2)
        canvas.box(kind, (0, 0, _BADGE, _BADGE), 8, inset=4)
    canvas.sign(_SIGNS[kind], (middle, middle), 32, "edge")
    return Overlay(canvas.image.rotate(-90 if beside else 0))
