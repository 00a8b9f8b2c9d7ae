"""Marks on cards: a ring and an arrow for a highlight, a broken ring and a cross for a mistake, and links."""

from collections.abc import Iterable

from bot.render.board.cards import RADIUS
from bot.render.paint.canvas import Canvas, Size
from bot.render.paint.layout import GROUND, STOCK, WIDTH, Box, Layout
from bot.render.paint.paths import rounded_box
from bot.render.paint.sprites import Sprite, cached
from rules import Position
from rules.moves import Move, Place

Marked = Iterable[Move | Place]

_REACH = 8
_BADGE = 52
_SIGNS = {"hint": "arrow", "mistake": "cross"}


def paint_marks(
    canvas: Canvas, layout: Layout, position: Position, highlights: Marked, mistakes: Marked
) -> None:
    marked: dict[Place, list[str]] = {}
    for kind, items in (("hint", highlights), ("mistake", mistakes)):
        for place in _places(items):
            if place.zone == "p" or place in layout.piles:
                marked.setdefault(place, []).append(kind)

    boxes = {place: _in_sight(layout, position, place) for place in marked}
    for place, box in boxes.items():
        canvas.paste(_ring(box.size, tuple(marked[place])), box.left, box.top)
    # Badges come last, so that no neighbour's ring crosses one.
    for place, (left, top, width, height) in boxes.items():
        kinds = marked[place]
        for at, kind in enumerate(kinds):
            # Where a badge below the card would hide a rank or a label, it points in from the side.
            if height < layout.box(place).height:
                x, y, angle = width - _BADGE + 10, (height + (2 * at - len(kinds)) * _BADGE) // 2, 90
            elif top > GROUND:
                x, y, angle = min(width - 24, WIDTH - _BADGE - left), height - (at + 1) * _BADGE + 2, 90
            else:
                x, y, angle = (width + (2 * at - len(kinds)) * _BADGE) // 2, height - 8, 0
            canvas.paste(_badge(kind, angle), left + x, top + y)


def paint_link(canvas: Canvas, covered: Box, cover: Box) -> None:
    """Join a card to the cover that it can pair with, on the side where that hides no rank."""
    if cover.left == covered.left:
        centre = cover.left + cover.width - 10, cover.top + 2
    else:
        x = cover.left - 16 if cover.left > covered.left else cover.left + cover.width + 16
        centre = x, (cover.top + covered.top + covered.height) // 2
    radius = 20 if cover.left == covered.left else 26
    canvas.disc("edge", centre, radius)
    canvas.disc("gold", centre, radius - 3, "edge")
    canvas.sign("edge", "link", centre, radius * 4 // 3, "gold")


def _places(items: Marked) -> list[Place]:
    groups = ((item.places or (STOCK,)) if isinstance(item, Move) else (item,) for item in items)
    return sorted({place for group in groups for place in group})


def _in_sight(layout: Layout, position: Position, place: Place) -> Box:
    """Return a card's box, or only the top of it if it is covered."""
    if place.zone == "p" and position.pyramid[place.number] and place not in position.exposed:
        return layout.slots[place.number].head
    return layout.box(place)


@cached
def _ring(size: Size, kinds: tuple[str, ...]) -> Sprite:
    width, height = size
    canvas = Canvas.new((width + 2 * _REACH, height + 2 * _REACH))
    origin = _REACH, _REACH
    outline = rounded_box(1, 1, width - 1, height - 1, RADIUS)
    canvas.fill("edge", f"W14 {outline}", None, origin)
    if "hint" in kinds:
        canvas.fill("hint", f"W10 {outline}", "edge", origin)
    if "mistake" in kinds:
        dashes = "W10 "
        for start in (0.11, 0.43, 0.75):
            for y in (1, height - 1):
                dashes += f"M{width * start} {y} L{width * (start + 0.14)} {y} "
        for start in (0.11, 0.335, 0.565, 0.79) if height > width else (0.2, 0.65):
            for x in (1, width - 1):
                dashes += f"M{x} {height * start} L{x} {height * (start + 0.1)} "
        canvas.fill("mistake", dashes, "edge", origin)
    return Sprite.cut_out(canvas.image, (-_REACH, -_REACH))


@cached
def _badge(kind: str, angle: int) -> Sprite:
    canvas, edges = Canvas.new((_BADGE, _BADGE)), (0, 0, _BADGE, _BADGE)
    radius = _BADGE // 2 if kind == "hint" else 8
    canvas.box("edge", edges, radius, inset=1)
    canvas.box(kind, edges, radius, "edge", inset=4)
    canvas.sign("edge", _SIGNS[kind], (_BADGE // 2, _BADGE // 2), 32, kind)
    return Sprite.cut_out(canvas.image.rotate(angle))
