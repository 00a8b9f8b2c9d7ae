"""Where things lie on the board, in pixels."""

from functools import lru_cache
from typing import NamedTuple

from rules.moves import DRAWN, Place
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


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Layout(NamedTuple):
    boxes: dict[Place, Box]
    step: int
    """From one row to the next: how much of a covered card shows."""


@lru_cache(maxsize=64)
def layout_of(variant: Variant) -> Layout:
    rows = variant.rows
    width = min((WIDTH - 2 * _MARGIN) // rows // 2 * 2, _WIDEST_CARD)
    height = round(width * _CARD_SHAPE)
    step = min((GROUND - 2 * _MARGIN - height) // (rows - 1), height * 2 // 3)
    apex = GROUND - _MARGIN - height - step * (rows - 1)
    pyramid = [
        Box((WIDTH - width - row * width) // 2 + column * width, apex + row * step, width, height)
        for row in range(rows)
        for column in range(row + 1)
    ]
    boxes = {Place("p", number): box for number, box in enumerate(pyramid)}

    piles = [STOCK, *[DRAWN] * variant.stock_top_playable, *(Place("w", at) for at in range(variant.wastes))]
    pile_pitch = min((DISCARD_LEFT - _MARGIN) // len(piles), 200)
    for column, place in enumerate(piles):
        left = _MARGIN + column * pile_pitch + (pile_pitch - PILE_CARD[0]) // 2
        boxes[place] = Box(left, PILE_TOP, *PILE_CARD)
    return Layout(boxes, step)
