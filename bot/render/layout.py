"""Where things lie on the board, in pixels."""

from functools import lru_cache
from typing import NamedTuple

from rules.moves import DRAWN, Place, covers_of
from rules.variants import Variant

SIZE = WIDTH, HEIGHT = 960, 864
GROUND = 664
"""The landscape ends here, and the strip that holds the piles begins."""
PILE_TOP = 694
PILE_CARD = 100, 124
DISCARD_WIDTH = 236
DISCARD_LEFT = WIDTH - DISCARD_WIDTH - 14

STOCK = Place("stock")
"""The face-down pile, which no move names but a hint can point at."""

_MARGIN = 10
_WIDEST_CARD = 168
_CARD_SHAPE = 1.26
_WIDEST_PILE_PITCH = 200


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Slot(NamedTuple):
    """A place in the pyramid."""

    box: Box
    on_cards: tuple[bool, bool]
    """Whether its top left and top right corners lie on the row above."""
    covers: slice


class Layout(NamedTuple):
    slots: list[Slot]
    piles: dict[Place, Box]
    step: int
    """From one row to the next: how much of a covered card shows."""

    def box(self, place: Place) -> Box:
        return self.slots[place.number].box if place.zone == "p" else self.piles[place]


@lru_cache(maxsize=64)
def layout_of(variant: Variant) -> Layout:
    rows = variant.rows
    width = min((WIDTH - 2 * _MARGIN) // rows // 2 * 2, _WIDEST_CARD)
    height = round(width * _CARD_SHAPE)
    step = min((GROUND - 2 * _MARGIN - height) // (rows - 1), height * 2 // 3)
    apex = GROUND - _MARGIN - height - step * (rows - 1)
    slots: list[Slot] = []
    for row in range(rows):
        for column in range(row + 1):
            box = Box((WIDTH - (row + 1) * width) // 2 + column * width, apex + row * step, width, height)
            left_cover, right_cover = covers_of(len(slots))
            slots.append(Slot(box, (column > 0, column < row), slice(left_cover, right_cover + 1)))

    places = [STOCK, *[DRAWN] * variant.stock_top_playable, *(Place("w", at) for at in range(variant.wastes))]
    pitch = min((DISCARD_LEFT - _MARGIN) // len(places), _WIDEST_PILE_PITCH)
    first = _MARGIN + (pitch - PILE_CARD[0]) // 2
    piles = {place: Box(first + at * pitch, PILE_TOP, *PILE_CARD) for at, place in enumerate(places)}
    return Layout(slots, piles, step)
