"""Players with rules of thumb or with none, written as weights so that the one kernel plays them too."""

from itertools import product

import numpy as np

from rules.solver.kernels.games import FULL_NOISE
from rules.solver.kernels.instinct import DEPTH, KIND, OF_PAIR, POINT, ROWS, UNCOVERS, UNITS, VALUES
from rules.solver.kernels.jit import Words
from rules.solver.sphinx.batch import Player
from rules.solver.sphinx.instincts import in_lanes

# A bonus for any pair over a draw. Summed over the units that favour a pair, it is more than noise can undo.
_EAGER = 3 * POINT


def _habit(layout: int = 0, uncovering: int = 0, low: int = 0, *, thrifty: bool = False) -> Words:
    """Return the weights of one who takes any pair rather than draw, and likes some better.

    In 16ths of a point, it likes each card of the layout, each card uncovered, and each card that must wait
    for one of the pair. A thrifty one pairs no two cards from the stock and wastes until the last pass.
    """
    weights, values = np.zeros((ROWS // VALUES, VALUES, UNITS), np.int64), np.arange(VALUES)
    weights[KIND, :, : UNITS // 2] = _EAGER
    if thrifty:
        weights[KIND, (values >= 16) & (values % 8 >= 4), UNITS // 2 :] = 2 * _EAGER
    weights[OF_PAIR + DEPTH, :, 0] = (layout + low * values) * POINT // 16
    weights[OF_PAIR + UNCOVERS, :, 0] = uncovering * (values // 9) * POINT // 16
    return in_lanes(weights)


CARELESS = Player(_habit(), FULL_NOISE)
"""Takes a pair at random, and draws when there is none."""
PLAIN = Player(_habit(64), FULL_NOISE // 4)
"""Takes the pair with the most cards of the pyramid, and leaves ties to chance."""
BEGINNER = Player(
    np.vstack([_habit(16, 8), _habit(64), _habit(32, 32), _habit(48, 16, 2)]), FULL_NOISE * 3 // 4
)
"""Four players who lean towards pairs that clear the pyramid."""
THUMBS = Player(
    np.vstack(
        [
            _habit(layout, uncovering, low, thrifty=thrifty)
            for (layout, uncovering), low, thrifty in product(
                ((64, 0), (64, 24), (24, 64), (32, 32)), (0, 2), (False, True)
            )
        ]
    ),
    FULL_NOISE // 4,
)
"""Sixteen players who put the pyramid first, each in its own way."""
