"""The fitted weights of each game, which `python -m rules.solver.sphinx.fit` makes."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.solver.kernels.instinct import MOST_WEIGHT, UNITS
from rules.solver.kernels.jit import Words
from rules.solver.sphinx.batch import Player
from rules.variants import PYRAMID, Variant

FILE = Path(__file__).with_name("instincts.npz")


def instinct(variant: Variant, noise: int) -> Player:
    """Return the player that takes what looks best at a glance. House rules share their game's weights."""
    fitted = _fitted()
    return Player(fitted.get(variant.key, fitted[PYRAMID.key]), noise)


def in_lanes(weights: NDArray[Any]) -> Words:
    """Return rows of `UNITS` whole weights as the kernel reads them: four to a word, all in one row."""
    lanes = np.clip(weights, -MOST_WEIGHT, MOST_WEIGHT).astype(np.int64).reshape(-1, UNITS // 4, 4)
    words: Words = (lanes * (1 << 16 * np.arange(4, dtype=np.int64))).sum(axis=2)
    return words.reshape(1, -1)


@cache
def _fitted() -> dict[str, Words]:
    with np.load(FILE) as stored:
        return {key: in_lanes(weights) for key, weights in stored.items()}
