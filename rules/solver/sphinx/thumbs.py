"""Players with rules of thumb or with none, written as weights so that the one kernel plays them too."""

from itertools import product

import numpy as np

from rules.solver.kernels.games import FULL_NOISE
from rules.solver.kernels.instinct import (
    DEPTH,
    KIND,
    OF_PAIR,
    POINT,
    ROWS,
    UNCOVERS,
    UNITS,
    VALUES,
)
from rules.solver.kernels.jit import Words
from rules.solver.sphinx.instincts import in_lanes
from rules.solver.sphinx.table import Player

_EAGER = 7 * POINT


def _habit(layout: int, uncovering: int, low: int, waste: int = 0) -> Words:
    """Return the weights of one who takes any pair rather than draw, and likes some better.

    In 16ths of a point, it likes: each card of the layout, each card uncovered, each card that must wait
    for one of the pair, and a card from a waste rather than the drawn card.
    """
    weights, values = np.zeros((ROWS // VALUES, VALUES, UNITS), np.int64), np.arange(VALUES)
    weights[KIND, :, : UNITS // 2] = _EAGER
    liking = weights[:, :, 0]
    liking[OF_PAIR + DEPTH] = layout * 16 + low * 16 * values
    liking[OF_PAIR + UNCOVERS] = uncovering * 16 * (values // 9)
    liking[-1] = waste * 16
    return in_lanes(weights)


CARELESS = Player(_habit(0, 0, 0), FULL_NOISE)
"""Takes a pair at random, and draws when there is none."""
BEGINNER = Player(_habit(16, 8, 0), FULL_NOISE)
"""Leans towards pairs that clear the pyramid."""
THUMBS = Player(
    np.vstack(
        [_habit(64, uncovering, low, waste) for uncovering, low, waste in product((0, 32), (0, 2), (0, 16))]
    ),
    FULL_NOISE // 2,
)
"""Eight players who put the pyramid first, and differ in what they put second."""
