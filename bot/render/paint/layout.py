"""Where things lie on the board, in pixels."""

from functools import lru_cache
from typing import NamedTuple

from rules.moves import DRAWN, Place
from rules.shapes import Shape
from rules.variants import Variant

SIZE = WIDTH, HEIGHT = 960, 960
GROUND = 664
"""The landscape ends here, and the strip that holds the piles begins."""
TALLY_TOP = 886

STOCK = Place("stock")
"""The face-down pile, which no move names but a hint can point at."""

_MARGIN = 10
_WIDEST_CARD = 168
_CARD_SHAPE = 1.26
_STRIP_TOP = 720
_PILE_CARD = 96, 120
_FEWEST_ROWS_TO_TALLY = 5  # Smaller layouts are lessons.


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.width, self.top + self.height


class Slot(NamedTuple):
    """A place of the `Shape`."""

    box: Box
    head: Box
    """The part that no cover hides."""
    foot: Box
    """The bottom strip, where a card that has just left is outlined. No remaining card overlaps it."""
    covers: tuple[int, ...]
    inner: bool
    """Whether both its top corners lie on other cards."""


class Layout(NamedTuple):
    slots: list[Slot]
    piles: dict[Place, Box]
    pile_pitch: int
    """The width of the stock or the drawn card with its label."""
    fan_step: int
    fan_length: int
    """How many cards show under a waste's top."""
    tally: bool
    fills_sky: bool
    """Whether the cards lie where the heading otherwise does."""

    def box(self, place: Place) -> Box:
        return self.slots[place.number].box if place.zone == "p" else self.piles[place]


@lru_cache(maxsize=64)
def layout_of(variant: Variant, tally: bool = True) -> Layout:
    shape = variant.shape
    pyramid, columns = range(shape.scored), range(shape.scored, shape.size)
    slots = _slots(shape, pyramid, _MARGIN, GROUND - _MARGIN, GROUND)
    if columns:
        slots += _slots(shape, columns, _STRIP_TOP, HEIGHT - 6, _PILE_CARD[1])

    tally = tally and variant.has_stock and variant.rows >= _FEWEST_ROWS_TO_TALLY
    top = _STRIP_TOP if tally else _STRIP_TOP + 28
    pitch, fan_step = (200, 52) if variant.wastes == 1 else (158, 39)
    places = [STOCK] * variant.has_stock + [DRAWN] * variant.stock_top_playable
    piles = {place: Box(16 + at * pitch, top, *_PILE_CARD) for at, place in enumerate(places)}
    first = 16 + len(places) * pitch
    room = (WIDTH - first) // max(variant.wastes, 1)
    piles |= {Place("w", at): Box(first + at * room, top, *_PILE_CARD) for at in range(variant.wastes)}
    fan_length = (room - _PILE_CARD[0] - _MARGIN) // fan_step
    return Layout(slots, piles, pitch, fan_step, fan_length, tally, len(shape.rows[0]) > 1)


def _slots(shape: Shape, places: range, top: int, bottom: int, tallest: int) -> list[Slot]:
    """Return `places` as large as they fit between `top` and `bottom`, standing on the bottom."""
    spots = [shape.spots[place] for place in places]
    first, last_row = min(spot.x for spot in spots), spots[-1].y
    across = (max(spot.x for spot in spots) - first) // 2 + 1
    width = min((WIDTH - 2 * _MARGIN) // across // 2 * 2, _WIDEST_CARD)
    height = min(round(width * _CARD_SHAPE), tallest)
    step = min((bottom - top - height) // max(last_row - spots[0].y, 1), height * 2 // 3)
    slots = []
    for place, spot in zip(places, spots, strict=True):
        x = (WIDTH + (spot.x - first - across) * width) // 2
        y = bottom - height - (last_row - spot.y) * step
        head, foot = Box(x, y, width, step), Box(x, y + height - step, width, step)
        inner = sum(place in covers for covers in shape.covers) == 2
        slots.append(Slot(Box(x, y, width, height), head, foot, shape.covers[place], inner))
    return slots
